//! Sends the posts in order, and tries each again while the other end may yet take it.

use std::{
    sync::{Arc, mpsc::Receiver},
    time::Duration,
};

use axum::http::{StatusCode, Uri, header};
use ureq::{Agent, tls::TlsConfig};

const ANSWER_WITHIN: Duration = Duration::from_secs(10);
/// The waits between tries, unless the other end asks for a longer one.
const WAIT_SECONDS: [u64; 5] = [1, 4, 15, 60, 240];
const LONGEST_WAIT_SECONDS: u64 = 300;

struct Failure {
    /// Never holds the address, which is a secret.
    cause: String,
    /// The seconds that the other end asks for, or `None` if trying again would not help.
    retry_after: Option<u64>,
}

pub(super) fn run(address: &Uri, posts: &Receiver<String>) {
    #[expect(
        deprecated,
        reason = "the database's driver uses it too, and a second provider would lengthen the build"
    )]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    let agent = Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
        .timeout_global(Some(ANSWER_WITHIN))
        .http_status_as_error(false)
        .max_redirects(0)
        .user_agent(concat!("stackfeud/", env!("CARGO_PKG_VERSION")))
        .build()
        .new_agent();
    for post in posts {
        match with_retries(|| send(&agent, address, &post), std::thread::sleep) {
            Ok(()) => count("sent"),
            Err(cause) => {
                tracing::warn!(cause, "gave up a post to the webhook");
                count("failed");
            }
        }
    }
}

pub(super) fn count(outcome: &'static str) {
    metrics::counter!("stackfeud_webhook_posts_total", "outcome" => outcome).increment(1);
}

fn with_retries(
    mut attempt: impl FnMut() -> Result<(), Failure>,
    mut sleep: impl FnMut(Duration),
) -> Result<(), String> {
    let mut waits = WAIT_SECONDS.into_iter();
    while let Err(Failure { cause, retry_after }) = attempt() {
        let (asked, planned) = retry_after.zip(waits.next()).ok_or(cause)?;
        sleep(Duration::from_secs(asked.clamp(planned, LONGEST_WAIT_SECONDS)));
    }
    Ok(())
}

fn send(agent: &Agent, address: &Uri, post: &str) -> Result<(), Failure> {
    let answer = agent
        .post(address)
        .content_type("application/json")
        .send(post)
        .map_err(|error| Failure { cause: error.to_string(), retry_after: Some(0) })?;
    let status = answer.status();
    if status.is_success() {
        return Ok(());
    }
    let may_pass = status.is_server_error()
        || matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT);
    let asked = answer.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
    Err(Failure { cause: format!("it answered {status}"), retry_after: may_pass.then(|| asked.unwrap_or(0)) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waits_when_told(retry_after: Option<u64>) -> Vec<u64> {
        let mut waits = Vec::new();
        let refuse = || Err(Failure { cause: "no".into(), retry_after });
        assert_eq!(with_retries(refuse, |wait| waits.push(wait.as_secs())), Err("no".into()));
        waits
    }

    #[test]
    fn a_post_is_given_up_in_the_end_and_at_once_if_it_was_refused_for_good() {
        assert_eq!(waits_when_told(Some(0)), [1, 4, 15, 60, 240]);
        assert_eq!(waits_when_told(Some(30)), [30, 30, 30, 60, 240]);
        assert_eq!(waits_when_told(Some(u64::MAX)), [300; 5]);
        assert!(waits_when_told(None).is_empty());
    }
}
