//! The flags that fit the server in with a site's other programs.

use axum::http::{HeaderName, Uri};
use clap::Args;
use jiff::tz::TimeZone;

#[derive(Args, Clone)]
pub(crate) struct Integration {
    /// Header in which a trusted proxy names the user that it has signed in, such as Remote-User
    #[arg(long, env = "STACKFEUD_AUTH_HEADER", value_name = "NAME", requires = "trusted_proxies")]
    pub(crate) auth_header: Option<HeaderName>,

    /// Sites whose pages may read the public API, separated by commas; * is any site
    #[arg(long, env = "STACKFEUD_CORS_ORIGINS", value_name = "ORIGINS", value_delimiter = ',', value_parser = origin_or_any)]
    pub(crate) cors_origins: Vec<String>,

    /// Post new records and tournament results to this address, as JSON that Discord and Slack accept
    #[arg(long, env = "STACKFEUD_WEBHOOK", value_name = "URL", hide_env_values = true, value_parser = web_address)]
    pub(crate) webhook: Option<Uri>,

    /// The home page's address as players see it, for links in webhooks and previews
    #[arg(long, env = "STACKFEUD_PUBLIC_URL", value_name = "URL", value_parser = home_page)]
    pub(crate) public_url: Option<String>,

    /// Where "today" and the week begin at midnight, such as Asia/Seoul
    #[arg(long, env = "STACKFEUD_TIME_ZONE", value_name = "ZONE", default_value = "UTC", value_parser = time_zone)]
    pub(crate) time_zone: TimeZone,
}

fn origin_or_any(text: &str) -> Result<String, String> {
    if text.trim() == "*" { Ok("*".into()) } else { super::origin(text) }
}

fn web_address(text: &str) -> Result<Uri, String> {
    let uri = text.trim().parse::<Uri>().ok();
    uri.filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")))
        .ok_or_else(|| "expected an address that begins with https:// or http://".into())
}

/// Gives it with one slash at the end.
fn home_page(text: &str) -> Result<String, String> {
    match web_address(text)? {
        uri if uri.query().is_some() => Err("expected an address without a question mark".into()),
        uri => Ok(format!("{}/", uri.to_string().trim_end_matches('/'))),
    }
}

fn time_zone(text: &str) -> Result<TimeZone, String> {
    let zone = TimeZone::get(text.trim()).ok().filter(|zone| zone.iana_name().is_some());
    zone.ok_or_else(|| "expected a zone's IANA name, such as Europe/Berlin, Asia/Seoul or UTC".into())
}
