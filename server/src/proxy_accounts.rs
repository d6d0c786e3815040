//! Accounts that the site's proxy signs in, by naming their user in a header of each request.
//!
//! Such an account has no password and no token. So whoever uses its browser next finds nothing there to act with.

use axum::http::{HeaderMap, HeaderName};
use stackfeud_shared::PlayerName;

use crate::{
    guest_names,
    policy::Policy,
    store::{Player, SessionId, Store, StoreError},
};

const MAX_USER_BYTES: usize = 256;

/// The user as the proxy names them.
#[derive(Clone)]
pub(crate) struct ProxyUser(String);

impl ProxyUser {
    /// `headers` must have come from a trusted proxy. An error says what is wrong with the header.
    pub(crate) fn named_in(headers: &HeaderMap, name: &HeaderName) -> Result<Option<Self>, String> {
        let mut values = headers.get_all(name).iter();
        let Some(value) = values.next() else { return Ok(None) };
        if values.next().is_some() {
            return Err(format!("The header {name} came twice. The proxy must replace it, not add to it."));
        }
        match str::from_utf8(value.as_bytes()).map(str::trim) {
            Ok("") => Ok(None),
            Ok(user) if user.len() <= MAX_USER_BYTES => Ok(Some(Self(user.to_owned()))),
            _ => Err(format!("The header {name} must be UTF-8 of at most {MAX_USER_BYTES} bytes.")),
        }
    }

    pub(crate) fn session(&self) -> SessionId {
        SessionId::of_proxy_user(&self.0)
    }

    /// Their account, which is made at their first visit.
    pub(crate) async fn player(&self, store: &Store, policy: &Policy) -> Result<Player, StoreError> {
        match store.player_of(&self.session()).await? {
            Some(player) => Ok(player),
            None => store.sign_in_by_proxy(&self.0, &self.first_name(policy)).await,
        }
    }

    /// Everyone sees it, so it is never a whole e-mail address.
    fn first_name(&self, policy: &Policy) -> PlayerName {
        let before_the_domain = self.0.split('@').next().unwrap_or_default();
        let allowed = policy.first_name(PlayerName::chosen(before_the_domain).ok()).ok().flatten();
        allowed.unwrap_or_else(|| guest_names::invent(None, true))
    }
}

/// Stands where messages and the page expect a token. It tells one player from the next, and opens nothing.
pub(crate) fn stand_in_token(player: &Player) -> String {
    format!("proxy-{}", player.id)
}
