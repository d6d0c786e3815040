//! Who a request is really from, when it may have come through proxies.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Once,
};

use axum::http::HeaderMap;
use ipnet::IpNet;

#[derive(Clone, Copy, Debug)]
pub(super) struct Client {
    pub(super) address: IpAddr,
    pub(super) via_trusted_proxy: bool,
}

impl Client {
    /// Each proxy appends the address it saw to `X-Forwarded-For`. Reading from the right, the first address
    /// that is not a trusted proxy is the client; whatever stands before it, the client wrote itself.
    pub(super) fn of(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> Self {
        let forwarded = headers.get_all("x-forwarded-for");
        if trusted.is_empty() && forwarded.iter().next().is_some() {
            static ADVICE: Once = Once::new();
            ADVICE.call_once(|| {
                tracing::warn!(
                    "ignoring X-Forwarded-For from {peer}. If that is your proxy, set --trusted-proxies {peer}, \
                     or all players will share one address's limits"
                );
            });
        }
        let hops = forwarded.iter().rev().flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b','));
        let mut address = peer;
        for hop in hops {
            match parse_hop(hop) {
                Some(hop) if is_trusted(address, trusted) => address = hop,
                _ => break,
            }
        }
        Self { address, via_trusted_proxy: is_trusted(peer, trusted) }
    }
}

pub(super) fn is_trusted(address: IpAddr, trusted: &[IpNet]) -> bool {
    trusted.iter().any(|network| network.contains(&address))
}

/// Some load balancers add the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let address = hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|with_port| with_port.ip()));
    address.ok().map(|address| address.to_canonical())
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn client(peer: &str, lines: &[&str]) -> String {
        let mut headers = HeaderMap::new();
        for line in lines {
            headers.append("x-forwarded-for", HeaderValue::from_bytes(line.as_bytes()).unwrap());
        }
        Client::of(peer.parse().unwrap(), &headers, &["10.0.0.0/8".parse().unwrap()]).address.to_string()
    }

    #[test]
    fn only_a_trusted_proxy_is_believed() {
        assert_eq!(client("10.0.0.1", &["192.0.2.7"]), "192.0.2.7");
        assert_eq!(client("192.0.2.9", &["192.0.2.7"]), "192.0.2.9");
        assert_eq!(client("10.0.0.1", &[]), "10.0.0.1");
    }

    #[test]
    fn what_the_client_wrote_itself_is_skipped() {
        assert_eq!(client("10.0.0.1", &["198.51.100.1, 192.0.2.7, 10.0.0.2"]), "192.0.2.7");
        assert_eq!(client("10.0.0.1", &["10.9.9.9", "192.0.2.7:5123"]), "192.0.2.7");
        assert_eq!(client("10.0.0.1", &["é, 192.0.2.7"]), "192.0.2.7");
        assert_eq!(client("10.0.0.1", &["192.0.2.7, nonsense"]), "10.0.0.1");
    }
}
