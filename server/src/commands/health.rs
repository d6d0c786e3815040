//! `stackfeud health`: asks `/healthz`, for a container that has no curl.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use anyhow::{Context, ensure};
use clap::Args;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::config::socket_address;

const PATIENCE: Duration = Duration::from_secs(4);
const MAX_ANSWER_BYTES: u64 = 4096;

#[derive(Args)]
pub(super) struct Health {
    /// The address that the server listens on
    #[arg(long, env = "STACKFEUD_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = socket_address)]
    listen: SocketAddr,
}

impl Health {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let mut address = self.listen;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        let ask = async {
            let mut stream = TcpStream::connect(address).await?;
            stream
                .write_all(b"GET /healthz HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n")
                .await?;
            let mut answer = String::new();
            stream.take(MAX_ANSWER_BYTES).read_to_string(&mut answer).await.map(|_| answer)
        };
        let context = || format!("no answer from {address}");
        let answer =
            tokio::time::timeout(PATIENCE, ask).await.with_context(context)?.with_context(context)?;
        let body = answer.split_once("\r\n\r\n").map_or("", |(_, body)| body);
        ensure!(answer.starts_with("HTTP/1.1 200"), "the server is not healthy: {body}");
        println!("{body}");
        Ok(())
    }
}
