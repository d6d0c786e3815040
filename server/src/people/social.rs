//! Following, blocking and appearing offline: changing them, and keeping each node's copy fresh.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use stackfeud_shared::protocol::{ErrorCode, Refusal};
use tokio::time::Instant;

use super::letter::Letter;
use super::site::{People, encode};
use crate::refusals::Refused;
use crate::store::{OptionsChange, PlayerId, Relation, Social, StoreError};
use crate::timer::every;

/// A returning player waits no longer than this for the database. Until it has answered, they appear offline.
const WELCOME_PATIENCE: Duration = Duration::from_millis(500);
const REFRESH_EVERY: Duration = Duration::from_millis(250);

#[derive(Serialize)]
#[serde(tag = "type", rename = "social")]
struct SocialMessage<'a> {
    #[serde(flatten)]
    social: &'a Social,
}

pub(crate) fn social_message(social: &Social) -> String {
    encode(&SocialMessage { social })
}

impl People {
    /// Reads what a returning player has set. Unless they are still `passing`, they are kept as other guests are.
    pub(crate) async fn recognise(self: &Arc<Self>, player: &PlayerId, passing: bool) {
        let (people, player) = (Arc::clone(self), player.clone());
        let is_known = self.online.social(&player).is_some();
        let loading = tokio::spawn(async move {
            match people.load_social(&player).await {
                Ok((_, true)) if !passing => drop(people.store.keep_guest(&player).await),
                Ok(_) => {}
                Err(_) => people.online.mark_social_stale(&player),
            }
        });
        if !is_known {
            let _ = tokio::time::timeout(WELCOME_PATIENCE, loading).await;
        }
    }

    pub(crate) async fn relate(
        &self,
        player: &PlayerId,
        other: &PlayerId,
        relation: Relation,
        holds: bool,
    ) -> Result<Arc<Social>, Refused> {
        if player == other {
            return Err(ErrorCode::NotAllowed.because("That player is you.").into());
        }
        self.rates.social_changes.charge(player.clone())?;
        match self.store.relate(player, other, relation, holds).await {
            Ok(true) => {}
            Ok(false) => {
                let why = format!("That list holds {} players.", relation.most());
                return Err(ErrorCode::TooManyPlayers.because(why).into());
            }
            Err(StoreError::NoSuchPlayer) => return Err(no_such_player().into()),
            Err(error) => return Err(error.into()),
        }
        if relation == Relation::Block && holds {
            self.hide_challenge(other, player);
        }
        self.spread_change(player).await
    }

    pub(crate) async fn change_options(
        &self,
        player: &PlayerId,
        change: OptionsChange,
    ) -> Result<Arc<Social>, Refused> {
        self.rates.social_changes.charge(player.clone())?;
        self.store.change_options(player, change).await?;
        self.spread_change(player).await
    }

    /// Has every node read again the relations that a guest has brought to an account.
    pub(crate) fn note_merge(&self, guest: PlayerId, account: PlayerId) {
        self.post(Letter::Merged { guest, account });
    }

    /// Reads again what was changed on another node, or could not be read. Runs until the future is dropped.
    pub(crate) async fn refresh_social(self: Arc<Self>) {
        let mut timer = every(REFRESH_EVERY);
        loop {
            timer.tick().await;
            for player in self.online.with_stale_social() {
                if self.load_social(&player).await.is_err() {
                    break;
                }
            }
        }
    }

    async fn spread_change(&self, player: &PlayerId) -> Result<Arc<Social>, Refused> {
        self.post(Letter::SocialChanged(player.clone()));
        Ok(self.load_social(player).await?.0)
    }

    /// Also gives whether they are a passing guest.
    async fn load_social(&self, player: &PlayerId) -> Result<(Arc<Social>, bool), StoreError> {
        let asked = Instant::now();
        let (social, passing) = self.store.social(player).await?;
        let social = Arc::new(social);
        self.online.set_social(player, &social, asked, || social_message(&social).into());
        Ok((social, passing))
    }
}

pub(crate) fn no_such_player() -> Refusal {
    ErrorCode::NoSuchPlayer.because("There is no such player.")
}
