//! A copy of the token in a cookie. Safari empties a site's storage after a week without a visit, which would lose
//! a guest for good, but it keeps a cookie that the server has set.
//!
//! The cookie signs no request in. It is sent to one route, which gives the token back to the page.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{HeaderName, header, request::Parts},
    response::AppendHeaders,
};

use crate::http::site::Site;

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
    pub(super) fn keep(&self, token: &str) -> SetCookies {
        self.set(token, LIFETIME_SECONDS)
    }

    pub(super) fn remove(&self) -> SetCookies {
        self.set("", 0)
    }

    /// The second cookie tells the page that there is a token to ask for, which spares a newcomer the request.
    fn set(&self, token: &str, seconds: u32) -> SetCookies {
        let Self { port, base_path, .. } = self;
        let rest = format!("Max-Age={seconds}; SameSite=Lax{}", if self.https { "; Secure" } else { "" });
        AppendHeaders(
            [
                format!("stackfeud_token_{port}={token}; Path={base_path}api/v1/sessions/restore; HttpOnly; {rest}"),
                format!("stackfeud_known_{port}=1; Path={base_path}; {rest}"),
            ]
            .map(|cookie| (header::SET_COOKIE, cookie)),
        )
    }
}
