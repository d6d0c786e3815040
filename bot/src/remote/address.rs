//! From the address that a browser opens to the address of the socket.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use stackfeud_shared::protocol::RoomCode;
use url::Url;

/// A server's home page. It can also be read from a room's link, a socket's address, or a bare `host:port`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    home: Url,
    invite: Option<RoomCode>,
    room_name: Option<String>,
    room_password: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; give the address that a browser opens, such as http://127.0.0.1:8080")]
pub struct BadAddress(String);

impl Address {
    /// The room, if the address was an invite link.
    pub fn invite(&self) -> Option<&RoomCode> {
        self.invite.as_ref()
    }

    /// The room's name, if the address was that of a named room.
    pub fn room_name(&self) -> Option<&str> {
        self.room_name.as_deref()
    }

    /// For a named room that has one.
    pub fn with_room_password(self, room_password: Option<String>) -> Address {
        Address { room_password, ..self }
    }

    pub(crate) fn room_password(&self) -> Option<&str> {
        self.room_password.as_deref()
    }

    /// A page of the site, such as `r/CODE`.
    pub(crate) fn page(&self, path: &str) -> String {
        format!("{}{path}", self.home)
    }

    /// Naming the room lets a proxy find the node that holds it.
    pub(crate) fn socket(&self, room: Option<&RoomCode>) -> String {
        let query = room.map(|code| format!("?room={code}")).unwrap_or_default();
        self.page(&format!("ws{query}")).replacen("http", "ws", 1)
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Address, BadAddress> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("http", text.trim()));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            other => return Err(BadAddress(format!("{other} is not http or https"))),
        };
        let mut home =
            Url::parse(&format!("{scheme}://{rest}")).map_err(|error| BadAddress(error.to_string()))?;
        let path = home.path().trim_end_matches('/').to_owned();
        let invite = path.rsplit_once("/r/").and_then(|(base, code)| Some((base, code.parse().ok()?)));
        let named = path.rsplit_once("/room/").filter(|(_, name)| !name.contains('/'));
        let base = invite.as_ref().map(|&(base, _)| base).or(named.map(|(base, _)| base));
        let base = base.or(path.strip_suffix("/ws")).unwrap_or(&path);
        let room_name = named.map(|(_, name)| percent_decode_str(name).decode_utf8_lossy().into_owned());
        home.set_path(&format!("{base}/"));
        home.set_query(None);
        home.set_fragment(None);
        Ok(Address { home, invite: invite.map(|(_, code)| code), room_name, room_password: None })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.home.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_address_leads_to_the_socket() {
        for (given, socket) in [
            ("http://127.0.0.1:8080", "ws://127.0.0.1:8080/ws"),
            ("localhost:8080", "ws://localhost:8080/ws"),
            ("https://example.org/games/blocks", "wss://example.org/games/blocks/ws"),
            ("https://example.org/games/blocks/?first_to=5#top", "wss://example.org/games/blocks/ws"),
            ("wss://example.org/ws", "wss://example.org/ws"),
            ("https://example.org/base/room/friday", "wss://example.org/base/ws"),
            ("http://[::1]:80/base/r/a2345678", "ws://[::1]/base/ws?room=A2345678"),
        ] {
            let address: Address = given.parse().unwrap();
            assert_eq!(address.socket(address.invite()), socket);
        }
    }

    #[test]
    fn a_bad_address_names_its_fault() {
        let refusal = |text: &str| text.parse::<Address>().unwrap_err().to_string();
        assert!(refusal("ftp://example.org").starts_with("ftp is not http or https"));
        assert!(refusal("http://example.org:99999").starts_with("invalid port number"));
    }
}
