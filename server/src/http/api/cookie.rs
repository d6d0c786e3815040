//! A guest's token in a cookie. Safari empties a site's storage after a week without a visit, which would lose
//! a guest for good, but it keeps a cookie that the server has set.
//!
//! The cookie signs no request in. It is sent to one route, which gives the token back to the page.
//! An account's token is never in it, since other ports of the host would get it too.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{HeaderName, header, request::Parts},
    response::AppendHeaders,
};

use crate::{http::site::Site, store::Player};

/// The longest that browsers keep a cookie. Each visit starts it again.
const LIFETIME_SECONDS: u32 = 400 * 86_400;

pub(in crate::http) type SetCookies = AppendHeaders<[(HeaderName, String); 2]>;

pub(in crate::http) struct TokenCookie {
    /// What the browser has sent.
    pub(super) token: Option<String>,
    /// Goes into the cookies' names, since servers on different ports of a host share their cookies.
    port: u16,
    base_path: String,
    https: bool,
}

impl crate::http::openapi::Input for TokenCookie {}

impl FromRequestParts<Site> for TokenCookie {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, Infallible> {
        let lines =
            |name| parts.headers.get_all(name).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let port = lines("host").find_map(|host| host.rsplit_once(':')?.1.parse().ok()).unwrap_or(0);
        let prefix = format!("stackfeud_token_{port}=");
        let token = lines("cookie").find_map(|line| {
            line.split(';').find_map(|pair| Some(pair.trim().strip_prefix(&prefix)?.to_owned()))
        });
        // Whoever forges one of these only keeps their own cookie off plain HTTP.
        let https =
            lines("referer").chain(lines("x-forwarded-proto")).any(|value| value.starts_with("https"));
        Ok(Self { token, port, base_path: site.config.proxy.base_path.clone(), https })
    }
}

impl TokenCookie {
    /// `token` must be one that the store knows.
    pub(super) fn remember(&self, player: &Player, token: &str) -> SetCookies {
        if player.claimed { self.set(None, Some("account")) } else { self.set(Some(token), Some("guest")) }
    }

    pub(super) fn forget(&self) -> SetCookies {
        self.set(None, None)
    }

    /// The page can read `known`, which says whether to ask for a guest's token or to offer signing in.
    fn set(&self, token: Option<&str>, known: Option<&str>) -> SetCookies {
        let Self { port, base_path, .. } = self;
        let secure = if self.https { "; Secure" } else { "" };
        let cookie = |name, value: Option<&str>, scope| {
            let (value, seconds) = value.map_or(("", 0), |value| (value, LIFETIME_SECONDS));
            let cookie = format!(
                "stackfeud_{name}_{port}={value}; Path={base_path}{scope}; Max-Age={seconds}; SameSite=Lax{secure}"
            );
            (header::SET_COOKIE, cookie)
        };
        AppendHeaders([
            cookie("token", token, "api/v1/sessions/restore; HttpOnly"),
            cookie("known", known, ""),
        ])
    }
}
