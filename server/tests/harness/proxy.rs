//! nginx and Caddy on loopback, running the samples in `deploy/` with only their addresses changed.

use std::{
    fs,
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use super::{Reply, Request, eventually, free_port};

pub struct Proxy {
    pub addr: SocketAddr,
    child: Child,
    folder: TempDir,
}

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../deploy").join(name)
}

impl Proxy {
    pub async fn nginx(upstream: SocketAddr) -> Self {
        let (folder, addr) = (TempDir::new().unwrap(), loopback());
        let site = fs::read_to_string(sample("nginx.conf"))
            .unwrap()
            .replace("listen 80;", &format!("listen {addr};"))
            .replace("127.0.0.1:8080", &upstream.to_string());
        let temporary =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path tmp;"));
        let settings = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}";
        let whole = format!("{settings} http {{ access_log off; {}\n{site} }}", temporary.join(" "));
        fs::write(folder.path().join("nginx.conf"), whole).unwrap();
        let mut command = Command::new("nginx");
        command.arg("-p").arg(folder.path()).args(["-c", "nginx.conf", "-e", "stderr"]);
        Self::run(command, addr, folder).await
    }

    /// Runs a Caddyfile on plain HTTP, with its site's address in the variable `site`.
    pub async fn caddy(file: &str, site: &str, upstreams: &[(&str, SocketAddr)]) -> Self {
        let (folder, addr) = (TempDir::new().unwrap(), loopback());
        let whole = format!(
            "{{\n admin off\n default_bind 127.0.0.1\n}}\n{}",
            fs::read_to_string(sample(file)).unwrap()
        );
        fs::write(folder.path().join("Caddyfile"), whole).unwrap();
        let mut command = caddy_in(folder.path());
        command.arg("run").env(site, format!("http://{addr}"));
        command.envs(upstreams.iter().map(|(variable, upstream)| (variable, upstream.to_string())));
        Self::run(command, addr, folder).await
    }

    async fn run(mut command: Command, addr: SocketAddr, folder: TempDir) -> Self {
        let log = folder.path().join("log");
        let child = command.stdout(Stdio::null()).stderr(fs::File::create(&log).unwrap()).spawn();
        let mut proxy = Self { addr, child: child.expect("the proxy is installed"), folder };
        eventually("the proxy answers", async || {
            assert!(proxy.child.try_wait().unwrap().is_none(), "{}", fs::read_to_string(&log).unwrap());
            Request::new(addr, "GET", "/healthz").try_send().await.ok()
        })
        .await;
        proxy
    }

    pub async fn get(&self, path: &str) -> Reply {
        Request::new(self.addr, "GET", path).send().await
    }

    pub fn ws_url(&self, path: &str) -> String {
        format!("ws://{}{path}", self.addr)
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Keeps Caddy's own files out of the user's home.
pub fn caddy_in(folder: &Path) -> Command {
    let mut command = Command::new("caddy");
    command.current_dir(folder).env("XDG_DATA_HOME", folder).env("XDG_CONFIG_HOME", folder);
    command
}

fn loopback() -> SocketAddr {
    SocketAddr::from(([127, 0, 0, 1], free_port()))
}
