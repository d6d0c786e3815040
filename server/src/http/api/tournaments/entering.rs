//! Entering, checking in, leaving and seeding.

use serde::Deserialize;
use stackfeud_bot::Level;
use stackfeud_tournament::Refusal;

use super::desk::{Answer, Desk, find_entrant, require_organiser};
use crate::{
    http::{error::ApiError, extract::JsonBody},
    store::{Competitor, Draft, TournamentError},
};

/// Enough for the ids of a thousand players.
const MAX_SEEDS_BYTES: usize = 32 * 1024;

/// With neither, the caller enters.
#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Entry {
    /// The level of a built-in bot to enter.
    bot: Option<u8>,
    /// An entrant to take back.
    player: Option<String>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Seeds {
    players: Vec<String>,
}

pub(in crate::http) async fn enter(desk: Desk, JsonBody(entry): JsonBody<Entry>) -> Answer {
    if let Some(level) = entry.bot {
        Level::try_from(level).map_err(|error| Refusal::BadPlan(format!("bot: {error}")))?;
        if desk.site.config.limits.max_bots == 0 {
            return Err(ApiError::from(Refusal::BadPlan("bot: this server has no built-in bots".into())));
        }
        return desk.organise(move |draft| enter_bot(draft, level)).await;
    }
    if let Some(key) = entry.player.filter(|key| key != desk.caller.id.as_str()) {
        return desk.organise(move |draft| readmit(draft, &key)).await;
    }
    // A mute keeps nobody from checking in where they have entered already.
    let is_muted = desk.site.policy.check_not_muted(&desk.caller.id).is_err();
    desk.change(move |draft, caller| {
        match draft.people.find(caller.id.as_str()) {
            Some(entrant) => draft.tournament.enter_again(entrant, caller.rating, draft.now)?,
            None if is_muted => return Err(TournamentError::Muted),
            None => {
                draft.tournament.enter_new(caller.rating, draft.now)?;
                draft.people.entrants.push(Competitor::of(caller));
            }
        }
        Ok(Vec::new())
    })
    .await
}

/// A player withdraws, or an organiser removes them.
pub(in crate::http) async fn leave(desk: Desk) -> Answer {
    let key = desk.subject.clone();
    desk.change(move |draft, caller| {
        let entrant = find_entrant(draft, &key)?;
        if key == caller.id.as_str() {
            draft.tournament.withdraw(entrant, draft.now)?;
        } else {
            require_organiser(draft, caller)?;
            draft.tournament.remove(entrant, draft.now)?;
        }
        Ok(Vec::new())
    })
    .await
}

pub(in crate::http) async fn seed(desk: Desk, JsonBody(seeds): JsonBody<Seeds, MAX_SEEDS_BYTES>) -> Answer {
    desk.organise(move |draft| {
        let order = seeds.players.iter().map(|key| find_entrant(draft, key)).collect::<Result<_, _>>()?;
        draft.tournament.seed_by_hand(order)
    })
    .await
}

fn enter_bot(draft: &mut Draft, level: u8) -> Result<(), Refusal> {
    let bot = Competitor::built_in(level, &draft.people.entrants);
    draft.tournament.enter_bot(bot.rating, draft.now)?;
    draft.people.entrants.push(bot);
    Ok(())
}

/// Only people: a bot is simply entered anew.
fn readmit(draft: &mut Draft, key: &str) -> Result<(), Refusal> {
    let entrant = find_entrant(draft, key)?;
    let competitor = draft.people.get(entrant);
    if competitor.is_gone() || competitor.player.is_none() {
        return Err(Refusal::NoSuchEntrant);
    }
    draft.tournament.readmit(entrant, competitor.rating, draft.now)
}
