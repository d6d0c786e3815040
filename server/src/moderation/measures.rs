//! What can be done to one player.

use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};
use serde_json::json;
use stackfeud_shared::PlayerName;

use super::{
    orders::Order,
    record::{ActionError, Actor, Record},
};
use crate::{
    passwords,
    store::{NamedPlayer, Player, PlayerId, Restraint, Store, now_ms},
};

const NEW_PASSWORD_LENGTH: usize = 16;
const MAX_MINUTES: u32 = 365 * 24 * 60;

/// Each but the last sets something, and is undone by setting it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Measure {
    Ban { banned: bool, address_until: Option<i64> },
    MuteUntil(Option<i64>),
    LockName(bool),
    Rename(PlayerName),
    Moderator(bool),
    ResetPassword,
}

impl Measure {
    /// New players from the same address are kept out for `address_hours`.
    pub(crate) fn ban(banned: bool, address_hours: u32) -> Result<Measure, &'static str> {
        let address_until = in_minutes(address_hours.saturating_mul(60))?.filter(|_| banned);
        Ok(Measure::Ban { banned, address_until })
    }

    /// 0 ends a mute.
    pub(crate) fn mute(minutes: u32) -> Result<Measure, &'static str> {
        in_minutes(minutes).map(Measure::MuteUntil)
    }

    /// Also gives the measure that would undo it.
    pub(super) async fn take(
        &self,
        store: &Store,
        actor: &Actor,
        player: &Player,
    ) -> Result<(Record, Option<Measure>), ActionError> {
        let id = &player.id;
        let is_moderator = store.is_moderator(id).await?;
        // Resetting a moderator's password would otherwise be a way to become them.
        if is_moderator && matches!(actor, Actor::Moderator(_)) && !matches!(self, Measure::Moderator(_)) {
            return Err(ActionError::IsModerator);
        }
        let record = |on: bool, [set, unset]: [&'static str; 2]| {
            Record::new(if on { set } else { unset }, format!("{set} {id}"))
        };
        Ok(match *self {
            Measure::Ban { banned, address_until } => {
                let before = store.address_of(id).await?;
                store.set_banned(id, banned).await?;
                store.ban_address_of(id, address_until).await?;
                Order::Reload.post(store).await?;
                let until = address_until.filter(|_| before.is_some());
                let mut record = record(banned, ["ban", "unban"]).with(json!({ "until": until }));
                record.done.shared_with = until.and(before.as_ref()).map(|address| address.shared_with);
                let address_until = before.and_then(|address| address.banned_until);
                (record, Some(Measure::Ban { banned: player.banned, address_until }))
            }
            Measure::MuteUntil(until) => {
                let before =
                    store.restrain(id, |old| Restraint { muted_until: until.unwrap_or(0), ..old }).await?;
                Order::Reload.post(store).await?;
                let undo = Measure::MuteUntil(Some(before.muted_until).filter(|&until| until > now_ms()));
                (record(until.is_some(), ["mute", "unmute"]).with(json!({ "until": until })), Some(undo))
            }
            Measure::LockName(name_locked) => {
                let before = store.restrain(id, |old| Restraint { name_locked, ..old }).await?;
                Order::Reload.post(store).await?;
                (
                    record(name_locked, ["lock_name", "unlock_name"]),
                    Some(Measure::LockName(before.name_locked)),
                )
            }
            Measure::Rename(ref name) => {
                store.rename_by_host(id, name).await?;
                Order::ShowName(id.clone(), name.clone()).post(store).await?;
                let names = json!({ "from": player.name, "to": name });
                (
                    Record::new("rename", format!("rename {id}")).with(names),
                    Some(Measure::Rename(player.name.clone())),
                )
            }
            Measure::Moderator(granted) => {
                if granted {
                    store.grant(id).await?;
                } else {
                    store.revoke(id, |moderators| may_revoke(actor, player, moderators)).await??;
                }
                (record(granted, ["grant", "revoke"]), Some(Measure::Moderator(is_moderator)))
            }
            Measure::ResetPassword => {
                let password = Alphanumeric.sample_string(&mut rand::rng(), NEW_PASSWORD_LENGTH);
                store
                    .set_password(id, &passwords::hash(&password).await.map_err(|_| ActionError::Busy)?)
                    .await?;
                let mut record = Record::new("reset_password", format!("reset_password {id}"));
                record.done.secret = Some(password);
                (record, None)
            }
        })
    }
}

/// A moderator may revoke only themselves and those who came after them, so nobody can oust whoever appointed them.
fn may_revoke(actor: &Actor, player: &Player, moderators: &[NamedPlayer]) -> Result<(), ActionError> {
    let Actor::Moderator(actor) = actor else { return Ok(()) };
    let rank =
        |id: &PlayerId| moderators.iter().position(|moderator| moderator.id == *id).unwrap_or(usize::MAX);
    if rank(&player.id) < rank(actor) {
        Err(ActionError::Senior)
    } else if player.id == *actor && moderators.len() == 1 {
        Err(ActionError::LastModerator)
    } else {
        Ok(())
    }
}

/// The time so many minutes from now, or `None` for 0.
fn in_minutes(minutes: u32) -> Result<Option<i64>, &'static str> {
    if minutes > MAX_MINUTES {
        return Err("it can last for a year at most");
    }
    Ok((minutes > 0).then(|| now_ms() + i64::from(minutes) * 60_000))
}
