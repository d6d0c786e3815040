//! The real binary, as a server and as a command.

use std::{
    net::SocketAddr,
    path::Path,
    process::{ExitStatus, Stdio},
    sync::{Arc, Mutex},
};

use tokio::{
    io::{AsyncBufReadExt, AsyncRead, BufReader},
    process::{Child, Command},
};

use super::{PATIENCE, Reply, Request, eventually};

/// The binary, untouched by any settings in the test's own environment.
pub fn stackfeud() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stackfeud"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("STACKFEUD_")) {
        command.env_remove(name);
    }
    command.kill_on_drop(true);
    command
}

#[derive(Debug)]
pub struct Finished {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub async fn of(command: &mut Command) -> Self {
        let output =
            tokio::time::timeout(PATIENCE, command.output()).await.expect("the command ends").unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { success: output.status.success(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn succeeded(self) -> String {
        assert!(self.success, "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn failed_with(self, words: &[&str]) {
        assert!(!self.success && !self.stderr.contains("panicked"), "{self:#?}");
        for word in words {
            assert!(self.stderr.contains(word), "{word:?} is not in {:?}", self.stderr);
        }
    }
}

/// Runs a command on a data folder to its end.
pub async fn run(data: &Path, args: &[&str]) -> Finished {
    Finished::of(stackfeud().args(args).env("STACKFEUD_DATA", data).env("STACKFEUD_LISTEN", "127.0.0.1:0"))
        .await
}

/// A server process, killed when dropped.
pub struct Process {
    pub addr: SocketAddr,
    child: Child,
    output: Arc<Mutex<String>>,
}

impl Process {
    pub async fn start(data: &Path, flags: &[&str]) -> Self {
        Self::spawn(stackfeud().arg("--data").arg(data).args(flags)).await
    }

    /// Listens on a port of its own unless the command has `--listen`.
    pub async fn spawn(command: &mut Command) -> Self {
        command.env("STACKFEUD_LISTEN", "127.0.0.1:0").stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.kill_on_drop(true).spawn().unwrap();
        let output = Arc::default();
        tokio::spawn(collect(child.stdout.take().unwrap(), Arc::clone(&output)));
        tokio::spawn(collect(child.stderr.take().unwrap(), Arc::clone(&output)));
        let addr = eventually("the server logs its address", async || {
            let output = output.lock().unwrap();
            assert!(!output.starts_with("error"), "{output}");
            let line = output.lines().find(|line| line.contains("serving"))?;
            line.split([' ', '=', '"']).find_map(|word| word.parse().ok())
        })
        .await;
        Self { addr, child, output }
    }

    pub fn id(&self) -> u32 {
        self.child.id().unwrap()
    }

    pub fn ws_url(&self) -> String {
        format!("ws://{}/ws", self.addr)
    }

    pub async fn get(&self, path: &str) -> Reply {
        Request::new(self.addr, "GET", path).send().await
    }

    /// Standard output and standard error so far.
    pub fn log(&self) -> String {
        self.output.lock().unwrap().clone()
    }

    /// Waits for a line with `words` in it.
    pub async fn logged(&self, words: &str) -> String {
        eventually(words, async || self.log().lines().find(|line| line.contains(words)).map(str::to_owned))
            .await
    }

    /// SIGTERM.
    pub fn terminate(&self) {
        signal(self.id(), "TERM");
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        self.child.start_kill().unwrap();
    }

    pub async fn wait(&mut self) -> ExitStatus {
        tokio::time::timeout(PATIENCE, self.child.wait()).await.expect("the server exits").unwrap()
    }

    pub async fn stop(&mut self) {
        self.terminate();
        assert!(self.wait().await.success(), "{}", self.log());
    }
}

/// Through the shell, whose `kill` is there even where the program is not.
pub(super) fn signal(child: u32, name: &str) {
    std::process::Command::new("sh").arg("-c").arg(format!("kill -{name} {child}")).status().unwrap();
}

async fn collect(stream: impl AsyncRead + Unpin, output: Arc<Mutex<String>>) {
    let mut lines = BufReader::new(stream).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        *output.lock().unwrap() += &format!("{line}\n");
    }
}
