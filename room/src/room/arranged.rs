//! A match that was arranged for certain players, as by quick match: calling it off, and whether it was earned.

use std::net::IpAddr;
use std::time::Duration;

use stackfeud_shared::Ending;
use stackfeud_shared::protocol::{ErrorCode, MemberId, Standing};

use super::Room;
use crate::finished::Finished;
use crate::kind::{Admission, Stakes, StartSignal};
use crate::lobby::Role;
use crate::output::Output;

/// Someone who gives up with fewer pieces than this has not played.
const PIECES_OF_A_REAL_MATCH: u32 = 10;

impl Room {
    /// Nobody wins or loses an arranged match that never began.
    pub(super) fn call_off_if_not_begun(&mut self, leaver: MemberId, now: Duration) {
        let begun =
            self.last_result.is_some() || self.playing.as_ref().is_some_and(|playing| playing.has_begun(now));
        if self.kind.start != StartSignal::AllArrived || begun || self.closed {
            return;
        }
        if let Some(leaver) = self.lobby.get(leaver).filter(|member| member.role == Role::Player) {
            let kept_someone_waiting = self.lobby.players().nth(1).is_some();
            self.call_off(leaver.identity.id.clone().filter(|_| kept_someone_waiting));
        }
    }

    /// The time to arrive is over. If nobody came at all, nobody was kept waiting.
    pub(super) fn call_off_for_the_absent(&mut self) {
        let came: Vec<_> = self.lobby.players().filter_map(|player| player.identity.id.clone()).collect();
        let absent = match &self.kind.admission {
            Admission::Players(players) if !came.is_empty() => {
                players.iter().filter(|player| !came.contains(player)).cloned().collect()
            }
            Admission::Players(_) | Admission::Anyone => Vec::new(),
        };
        self.call_off(absent);
    }

    /// Notes where a seated player is connected from. Loopback says nothing: it may be a proxy that was not declared.
    pub(super) fn note_network(&mut self, network: Option<IpAddr>) {
        if let Some(network) = network.filter(|network| !network.is_loopback())
            && self.kind.stakes == Stakes::Ladder
            && !self.is_busy()
        {
            self.networks.push(network);
        }
    }

    /// Two players at one address may be one person with two tabs. Their match is rated only if the loser played.
    pub(super) fn unrate_if_thrown(&mut self, finished: &mut Finished) {
        let gave_up = |loser: &&Standing| {
            let stats = loser.stats;
            stats.keys == 0
                || (loser.ending == Some(Ending::Forfeit) && stats.pieces < PIECES_OF_A_REAL_MATCH)
        };
        if finished.is_rated()
            && matches!(self.networks[..], [one, other] if one == other)
            && let Some(loser) =
                finished.result.standings.iter().find(|standing| standing.place > 1).filter(gave_up)
        {
            // Or else leaving at the start would be a free way to avoid a strong classmate.
            self.audience.outputs.extend(loser.identity.id.clone().map(Output::Dodged));
            finished.stakes = Stakes::Nothing;
        }
    }

    fn call_off(&mut self, dodgers: impl IntoIterator<Item = String>) {
        // On a server that is stopping, the match could not have started anyway.
        if self.kind.stakes == Stakes::Ladder && !self.draining {
            self.audience.outputs.extend(dodgers.into_iter().map(Output::Dodged));
        }
        let why = "Your opponent did not make it to the start. No rating has changed.";
        self.close(&ErrorCode::MatchCancelled.because(why));
    }
}
