//! Who a request is really from, when it may have come through proxies.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Once,
};

use axum::http::{HeaderMap, header::HOST};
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
        let hops = forwarded.iter().rev().flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b','));
        let mut address = peer;
        for hop in hops {
            match parse_hop(hop) {
                Some(hop) if is_trusted(address, trusted) => address = hop,
                _ => break,
            }
        }
        if let Some(sharing) = Sharing::of(address, headers, trusted) {
            sharing.warn_once(address);
        }
        Self { address, via_trusted_proxy: is_trusted(peer, trusted) }
    }
}

/// A sign that the address taken for a client's is a machine in between, which all players come through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sharing {
    UntrustedProxy,
    Cloudflare,
    DockerPortProxy,
}

impl Sharing {
    fn of(client: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> Option<Self> {
        let seen_by_cloudflare =
            headers.get("cf-connecting-ip").and_then(|value| parse_hop(value.as_bytes()));
        // Docker gives its networks 172.17 to 172.31, and the host the first address of each.
        let from_docker_host =
            matches!(client, IpAddr::V4(v4) if matches!(v4.octets(), [172, 17..=31, 0, 1]));
        let host = headers.get(HOST).map_or(&[][..], |host| host.as_bytes());
        let opened_on_the_host =
            ["localhost", "127.", "[::1]"].iter().any(|own| host.starts_with(own.as_bytes()));
        if seen_by_cloudflare.is_some_and(|seen| seen != client) {
            Some(Self::Cloudflare)
        } else if trusted.is_empty() && headers.contains_key("x-forwarded-for") {
            Some(Self::UntrustedProxy)
        } else {
            (from_docker_host && !opened_on_the_host).then_some(Self::DockerPortProxy)
        }
    }

    fn warn_once(self, address: IpAddr) {
        static WARNED: [Once; 3] = [const { Once::new() }; 3];
        WARNED[self as usize].call_once(|| match self {
            Self::UntrustedProxy => tracing::warn!(
                "ignoring X-Forwarded-For from {address}. If that is your proxy, set --trusted-proxies {address}, \
                 or all players will share one address's limits"
            ),
            Self::Cloudflare => tracing::warn!(
                "a request through Cloudflare is taken to be from {address}, so many players will share one address's \
                 limits. Trust Cloudflare's ranges in your proxy and in --trusted-proxies; see docs/hosting.md"
            ),
            Self::DockerPortProxy => tracing::warn!(
                "a request is taken to be from {address}, which looks like Docker's port proxy, so many players may \
                 share one address's limits. Enable IPv6 on the container's network; see docs/hosting.md"
            ),
        });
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
    fn an_address_that_stands_for_everyone_is_noticed() {
        let sharing = |client: &str, name: &'static str, value: &'static str| {
            let headers = HeaderMap::from_iter([(name.parse().unwrap(), HeaderValue::from_static(value))]);
            Sharing::of(client.parse().unwrap(), &headers, &[])
        };
        assert_eq!(sharing("10.0.0.1", "x-forwarded-for", "192.0.2.7"), Some(Sharing::UntrustedProxy));
        assert_eq!(sharing("198.51.100.1", "cf-connecting-ip", "192.0.2.7"), Some(Sharing::Cloudflare));
        assert_eq!(sharing("192.0.2.7", "cf-connecting-ip", "192.0.2.7"), None);
        assert_eq!(sharing("172.18.0.1", "host", "games.example.org"), Some(Sharing::DockerPortProxy));
        assert_eq!(sharing("172.18.0.1", "host", "localhost:8080"), None);
        assert_eq!(sharing("172.18.4.9", "host", "games.example.org"), None);
    }

    #[test]
    fn what_the_client_wrote_itself_is_skipped() {
        assert_eq!(client("10.0.0.1", &["198.51.100.1, 192.0.2.7, 10.0.0.2"]), "192.0.2.7");
        assert_eq!(client("10.0.0.1", &["10.9.9.9", "192.0.2.7:5123"]), "192.0.2.7");
        assert_eq!(client("10.0.0.1", &["é, 192.0.2.7"]), "192.0.2.7");
        assert_eq!(client("10.0.0.1", &["192.0.2.7, nonsense"]), "10.0.0.1");
    }
}
