//! What was lately said in this server's rooms, in memory. A report takes its copy from here, so neither a room's
//! closing nor a line's deletion takes the evidence away.

use std::collections::{HashSet, VecDeque};
use std::sync::Mutex;

use stackfeud_room::Spoken;
use stackfeud_shared::protocol::RoomCode;

use crate::lock::lock;
use crate::store::{PlayerId, SpokenLine, now_ms};

const KEPT_MICROS: i64 = 30 * 60 * 1_000_000;
/// Of those kept, and again of those that wait for the log.
const MAX_LINES: usize = 20_000;
/// A report gets so many of its player's lines, and so many of everyone's in the same rooms.
const LINES_ATTACHED: usize = 25;
/// And so many on either side of a line that it names.
const AROUND_A_LINE: usize = 5;

#[derive(Default)]
pub(crate) struct RecentChat(Mutex<State>);

#[derive(Default)]
struct State {
    /// Oldest first.
    lines: VecDeque<SpokenLine>,
    log_days: u32,
    /// Each with the days that its speaker was told of.
    unlogged: VecDeque<(SpokenLine, u32)>,
}

impl RecentChat {
    pub(super) fn note(&self, room: &RoomCode, spoken: Spoken) {
        let Spoken { id, player, name, text, to_team, .. } = spoken;
        let Some(player) = PlayerId::parse(&player) else { return };
        let state = &mut *lock(&self.0);
        let at_micros = (now_ms() * 1000).max(state.lines.back().map_or(0, |last| last.at_micros + 1));
        let line = SpokenLine { room: room.to_string(), id, player, name, text, to_team, at_micros };
        if state.log_days > 0 && state.unlogged.len() < MAX_LINES {
            state.unlogged.push_back((line.clone(), state.log_days));
        }
        if state.lines.len() == MAX_LINES {
            state.lines.pop_front();
        }
        state.lines.push_back(line);
    }

    /// Call it often.
    pub(crate) fn forget_old(&self) {
        let lines = &mut lock(&self.0).lines;
        lines.drain(..lines.partition_point(|line| line.at_micros < now_ms() * 1000 - KEPT_MICROS));
    }

    /// What a report on `player` should show, oldest first. Neither a flood of their own nor one by others pushes out
    /// the line that is `named`.
    pub(crate) fn evidence(&self, player: &PlayerId, named: Option<u32>) -> Vec<SpokenLine> {
        let state = lock(&self.0);
        let own = || state.lines.iter().filter(|line| line.player == *player);
        let rooms: HashSet<_> = own().map(|line| &line.room).collect();
        let heard = || state.lines.iter().filter(|line| rooms.contains(&line.room));
        let mut chosen =
            Vec::from_iter(own().rev().take(LINES_ATTACHED).chain(heard().rev().take(LINES_ATTACHED)));
        if let Some(named) = own().find(|line| Some(line.id) == named) {
            let room = Vec::from_iter(heard().filter(|line| line.room == named.room));
            let at = room.partition_point(|line| line.at_micros < named.at_micros);
            chosen.extend(&room[at.saturating_sub(AROUND_A_LINE)..room.len().min(at + AROUND_A_LINE + 1)]);
        }
        chosen.sort_by_key(|line| line.at_micros);
        chosen.dedup();
        chosen.into_iter().cloned().collect()
    }

    /// For the lines said from now on. 0 logs none, and drops those that wait.
    pub(crate) fn log_for(&self, days: u32) {
        let mut state = lock(&self.0);
        state.log_days = days;
        if days == 0 {
            state.unlogged.clear();
        }
    }

    /// The oldest of the lines that wait for the log.
    pub(crate) fn unlogged(&self, most: usize) -> Vec<(SpokenLine, u32)> {
        lock(&self.0).unlogged.iter().take(most).cloned().collect()
    }

    pub(crate) fn logged_up_to(&self, last: &SpokenLine) {
        lock(&self.0).unlogged.retain(|(line, _)| line.at_micros > last.at_micros);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_gets_its_line_and_its_players_rooms_whatever_was_said_since() {
        let chat = RecentChat::default();
        let say = |room: &str, player: &str, id: u32| {
            let mut spoken = Spoken::default();
            (spoken.id, spoken.player) = (id, player.to_owned());
            chat.note(&room.parse().unwrap(), spoken);
        };
        (0..100).for_each(|id| say("A2222222", "rude", id));
        (100..200).for_each(|id| say("A2222222", "friend", id));
        say("A3333333", "stranger", 200);
        let ids = |named| {
            let lines = chat.evidence(&PlayerId::parse("rude").unwrap(), named);
            Vec::from_iter(lines.iter().map(|line| line.id))
        };
        assert_eq!(ids(Some(10)), Vec::from_iter((5..=15).chain(75..100).chain(175..200)));
        assert_eq!(ids(Some(200)), ids(None));
    }
}
