//! Telling this node's players that their match is due, and again whenever they connect.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use stackfeud_shared::protocol::RoomCode;
use stackfeud_tournament::MatchId;

use crate::lock::lock;
use crate::people::{People, encode};
use crate::store::{LiveMatch, LiveState, PlayerId, TournamentId, now_ms};

pub(crate) struct Calls {
    people: Arc<People>,
    /// Nobody has two matches of one tournament at once.
    open: Mutex<HashMap<TournamentId, HashMap<PlayerId, Call>>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum TournamentCall {
    /// Once for each room, and again after each `welcome`.
    Matched {
        #[serde(flatten)]
        call: Call,
        now: i64,
    },
    /// The match is held, has begun, or has another deadline.
    Call {
        #[serde(flatten)]
        call: Call,
        now: i64,
    },
    CallOver {
        tournament: TournamentId,
        #[serde(rename = "match")]
        game: MatchId,
    },
}

#[derive(Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Call {
    /// `null` while the match is held.
    #[cfg_attr(test, ts(type = "string | null"))]
    code: Option<RoomCode>,
    tournament: TournamentId,
    /// The tournament's.
    name: String,
    #[serde(rename = "match")]
    game: MatchId,
    opponent: String,
    state: LiveState,
    deadline: Option<i64>,
}

impl Call {
    /// `told` is what the player last heard of this tournament.
    fn message(&self, told: Option<&Call>) -> TournamentCall {
        let (call, now) = (self.clone(), now_ms());
        if self.code.is_some() && told.is_none_or(|told| told.code != self.code) {
            TournamentCall::Matched { call, now }
        } else {
            TournamentCall::Call { call, now }
        }
    }
}

impl Calls {
    pub(crate) fn new(people: Arc<People>) -> Calls {
        Calls { people, open: Mutex::default() }
    }

    /// For a connection that has just been welcomed.
    pub(crate) fn of(&self, player: &PlayerId) -> Vec<String> {
        lock(&self.open)
            .values()
            .filter_map(|calls| calls.get(player))
            .map(|call| encode(&call.message(None)))
            .collect()
    }

    /// Tells each player what is new for them.
    pub(super) fn update(&self, tournament: &TournamentId, name: &str, live: &[LiveMatch]) {
        let mut calls = HashMap::new();
        for (game, side) in live.iter().flat_map(|game| [(game, 0), (game, 1)]) {
            let Some(player) = game.players[side].clone() else { continue };
            let call = Call {
                code: game.code.clone(),
                tournament: tournament.clone(),
                name: name.to_owned(),
                game: game.attempt.id,
                opponent: game.names[1 - side].clone(),
                state: game.state,
                deadline: game.deadline,
            };
            calls.insert(player, call);
        }
        let mut open = lock(&self.open);
        let told = open.remove(tournament).unwrap_or_default();
        for (player, old) in
            told.iter().filter(|(player, old)| calls.get(*player).is_none_or(|new| new.game != old.game))
        {
            self.people.tell_here(
                player,
                &TournamentCall::CallOver { tournament: tournament.clone(), game: old.game },
            );
        }
        for (player, call) in calls.iter().filter(|(player, call)| told.get(*player) != Some(*call)) {
            self.people.tell_here(player, &call.message(told.get(player)));
        }
        if !calls.is_empty() {
            open.insert(tournament.clone(), calls);
        }
    }
}
