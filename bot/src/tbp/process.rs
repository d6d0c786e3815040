//! An engine's process: one JSON message a line on its standard input and output.

use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use super::EngineError;
use super::messages::{FromEngine, ToEngine};
use crate::terminal::printable;

const MAX_LINE_BYTES: usize = 1 << 20;
/// How long an engine has to exit, after `quit` or after closing its output.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    line: Vec<u8>,
}

impl Process {
    /// `command` is split into words as a shell would, but no shell runs it.
    pub(super) fn spawn(command: &str) -> Result<Process, EngineError> {
        let failed = |reason: String| EngineError::Launch { command: command.to_owned(), reason };
        let words = words(command, cfg!(windows)).ok_or_else(|| failed("a quote is not closed".into()))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| failed("the command is empty".into()))?;
        let mut launcher = Command::new(program);
        launcher.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut child = launcher.spawn().map_err(|error| failed(error.to_string()))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.ok_or_else(|| failed("it has no standard input or output".into()))?;
        Ok(Process { child, input, output: BufReader::new(output), line: Vec::new() })
    }

    pub(super) async fn send(&mut self, message: &ToEngine) -> Result<(), EngineError> {
        let line = serde_json::to_string(message).unwrap_or_default() + "\n";
        match self.input.write_all(line.as_bytes()).await {
            Ok(()) => Ok(()),
            Err(_) => Err(self.death().await),
        }
    }

    /// Skips lines that are not JSON objects, such as an engine's chatter. Nothing is lost if this is cancelled.
    pub(super) async fn receive(&mut self) -> Result<FromEngine, EngineError> {
        loop {
            let room = (MAX_LINE_BYTES - self.line.len()) as u64;
            let read = (&mut self.output).take(room).read_until(b'\n', &mut self.line).await;
            if self.line.len() == MAX_LINE_BYTES {
                return Err(EngineError::Unreadable("a line is longer than 1 MiB".into()));
            }
            if !read.is_ok_and(|bytes| bytes > 0) {
                return Err(self.death().await);
            }
            let line = std::mem::take(&mut self.line);
            if line.trim_ascii_start().starts_with(b"{") {
                return serde_json::from_slice(&line).map_err(|error| {
                    EngineError::Unreadable(printable(&format!(
                        "{error}: {}",
                        String::from_utf8_lossy(&line)
                    )))
                });
            }
        }
    }

    /// Some engines take the end of their input for a fault, so they are asked first.
    pub(super) async fn quit(mut self) {
        let polite = async {
            self.send(&ToEngine::Quit).await.ok()?;
            self.child.wait().await.ok()
        };
        if timeout(EXIT_PATIENCE, polite).await.is_err() {
            let _ = self.child.kill().await;
        }
    }

    async fn death(&mut self) -> EngineError {
        EngineError::Died(match timeout(EXIT_PATIENCE, self.child.wait()).await {
            Ok(Ok(status)) => status.to_string(),
            _ => "it closed its input or output".into(),
        })
    }
}

/// `None` if a quote is not closed. On Windows a backslash separates folders, and escapes nothing.
pub(super) fn words(command: &str, windows: bool) -> Option<Vec<String>> {
    if !windows {
        return shlex::split(command);
    }
    // No argument can hold a NUL, so it stands in for the backslash meanwhile.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}
