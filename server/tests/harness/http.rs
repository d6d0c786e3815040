//! One HTTP/1.0 exchange, with full control of its headers and its source address.

use std::net::{IpAddr, SocketAddr};

use serde_json::Value;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpSocket,
};

pub struct Request {
    to: SocketAddr,
    from: IpAddr,
    head: String,
    body: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Request {
    pub fn new(to: SocketAddr, method: &str, path: &str) -> Self {
        Self {
            to,
            from: to.ip(),
            head: format!("{method} {path} HTTP/1.0\r\nhost: {to}\r\n"),
            body: String::new(),
        }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.head += &format!("{name}: {value}\r\n");
        self
    }

    pub fn token(self, token: &str) -> Self {
        self.header("authorization", &format!("Bearer {token}"))
    }

    pub fn body(self, body: impl ToString) -> Self {
        Self { body: body.to_string(), ..self }
    }

    /// Linux gives a machine all of 127.0.0.0/8, so a test can be several clients.
    pub fn from(self, address: [u8; 4]) -> Self {
        Self { from: address.into(), ..self }
    }

    pub async fn send(self) -> Reply {
        self.try_send().await.unwrap()
    }

    pub async fn try_send(self) -> std::io::Result<Reply> {
        let socket = TcpSocket::new_v4()?;
        socket.bind(SocketAddr::new(self.from, 0))?;
        let mut stream = socket.connect(self.to).await?;
        let request = format!("{}content-length: {}\r\n\r\n{}", self.head, self.body.len(), self.body);
        stream.write_all(request.as_bytes()).await?;
        let mut bytes = Vec::new();
        tokio::time::timeout(super::PATIENCE, stream.read_to_end(&mut bytes)).await??;
        let end =
            bytes.windows(4).position(|four| four == b"\r\n\r\n").ok_or(std::io::ErrorKind::UnexpectedEof)?;
        let head = String::from_utf8_lossy(&bytes[..end]).into_owned();
        Ok(Reply { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].to_vec() })
    }
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body)
            .unwrap_or_else(|_| panic!("not JSON: {}\n{}", self.head, self.text()))
    }

    /// Returns the error's message.
    #[track_caller]
    pub fn assert_error(&self, status: u16, code: &str) -> String {
        let error = self.json();
        assert_eq!((self.status, error["code"].as_str()), (status, Some(code)), "{error}");
        error["message"].as_str().unwrap().to_owned()
    }
}
