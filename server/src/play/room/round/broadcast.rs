//! Who gets which board in which stream, and the `diff` messages that carry them.

use std::collections::HashMap;
use std::fmt::Write;

use axum::extract::ws::Utf8Bytes;
use serde::Serialize;
use stackfeud_shared::protocol::{BATCH_TICKS, Diff, ServerMessage};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Pieces, Seat, Tick};

use super::Round;
use crate::play::room::audience::{Audience, ConnectionId, Output, Viewer};

/// With more seats than this, boards go out as summaries, but for the one that a viewer is looking at.
const FULL_DETAIL_SEATS: usize = 4;

/// When each kind of message is next due.
#[derive(Default)]
pub(super) struct Schedule {
    diffs: Tick,
    wells: Tick,
    heartbeat: Tick,
}

impl Schedule {
    pub(super) fn next_diffs(&self) -> Tick {
        self.diffs
    }
}

#[derive(PartialEq)]
enum Detail {
    /// The viewer's own prediction.
    Nothing,
    Summary,
    Full,
}

impl Round {
    pub(super) fn broadcast_if_due(&mut self, tick: Tick, audience: &mut Audience) {
        if tick >= self.schedule.diffs {
            self.broadcast(tick, false, audience);
        }
    }

    /// Encodes each board's changes once, and joins the pieces for each kind of viewer.
    pub(super) fn broadcast(&mut self, tick: Tick, flush_wells: bool, audience: &mut Audience) {
        let seats = self.tables.len();
        // Spread out in a large crowd, so that a viewer's traffic stays under 25 KB a second.
        let well_ticks = (seats as Tick * 2 / 5).max(2 * BATCH_TICKS);
        let wells_due =
            seats > FULL_DETAIL_SEATS && (is_due(&mut self.schedule.wells, tick, well_ticks) || flush_wells);
        let heartbeat = is_due(&mut self.schedule.heartbeat, tick, TICKS_PER_SECOND);
        self.schedule.diffs = tick + BATCH_TICKS;

        let (mut boards, mut wells) = (Vec::new(), Vec::new());
        for (seat, table) in Seat::each(&mut self.tables) {
            let board = table.authority.board();
            let wanted = audience.viewers.values().any(|viewer| detail(viewer, seat, seats) == Detail::Full);
            let diff = table.stream.take_diff(&self.rules, board, table.authority.lag(), wanted);
            boards.extend(diff.map(|diff| (seat, json(&diff))));
            wells.extend(
                wells_due.then(|| table.stream.take_well(board)).flatten().map(|well| (seat, json(&well))),
            );
        }

        let mut for_spectators: HashMap<Option<Seat>, Option<Utf8Bytes>> = HashMap::new();
        for (&id, viewer) in &mut audience.viewers {
            if viewer.opens_after.is_some_and(|countdown_ends| tick <= countdown_ends) {
                continue;
            }
            let deal = viewer
                .seat
                .map(|seat| self.tables[seat.index()].authority.take_undelivered())
                .unwrap_or_default();
            let text = if viewer.opens_after.take().is_some() {
                Some(self.opening(viewer, tick, |_| true).encode().into())
            } else {
                let assemble = || {
                    let pick = |parts, wanted| join(parts, |seat| detail(viewer, seat, seats) == wanted);
                    assemble(
                        tick,
                        &pick(&boards, Detail::Full),
                        &pick(&wells, Detail::Summary),
                        deal,
                        heartbeat,
                    )
                };
                match viewer.seat {
                    Some(_) => assemble(),
                    None => for_spectators.entry(viewer.focus).or_insert_with(assemble).clone(),
                }
            };
            audience.outputs.extend(text.map(|text| Output::Send(id, text)));
        }
    }

    /// Moves the viewer's one detailed board in a crowd to `seat`.
    pub(super) fn refocus(&self, id: ConnectionId, seat: Seat, tick: Tick, audience: &mut Audience) {
        let Some(viewer) = audience.viewers.get_mut(&id) else { return };
        let old = viewer.focus.replace(seat);
        if self.tables.len() > FULL_DETAIL_SEATS && old != Some(seat) && viewer.opens_after.is_none() {
            let changed = |other| Some(other) != viewer.seat && (other == seat || Some(other) == old);
            let opening = self.opening(viewer, tick, changed);
            audience.send(id, &opening);
        }
    }

    /// The `chosen` boards whole, in whichever stream the viewer takes each.
    pub(super) fn opening(
        &self,
        viewer: &Viewer,
        tick: Tick,
        chosen: impl Fn(Seat) -> bool,
    ) -> ServerMessage {
        let mut diff = Diff { tick, ..Diff::default() };
        for (seat, table) in Seat::each(&self.tables).filter(|&(seat, _)| chosen(seat)) {
            match detail(viewer, seat, self.tables.len()) {
                Detail::Full => diff.boards.push(table.stream.opening_diff(&self.rules, tick)),
                Detail::Summary => diff.wells.push(table.stream.opening_well()),
                Detail::Nothing => {}
            }
        }
        ServerMessage::Diff(diff)
    }
}

fn detail(viewer: &Viewer, seat: Seat, seats: usize) -> Detail {
    match viewer.seat == Some(seat) {
        true if viewer.predicts => Detail::Nothing,
        false if seats > FULL_DETAIL_SEATS && viewer.focus != Some(seat) => Detail::Summary,
        _ => Detail::Full,
    }
}

fn is_due(next: &mut Tick, tick: Tick, period: Tick) -> bool {
    let due = tick >= *next;
    if due {
        *next = tick + period;
    }
    due
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn join(parts: &[(Seat, String)], chosen: impl Fn(Seat) -> bool) -> String {
    let mut list = String::new();
    for (_, part) in parts.iter().filter(|(seat, _)| chosen(*seat)) {
        list.push_str(if list.is_empty() { "" } else { "," });
        list.push_str(part);
    }
    list
}

/// A [`Diff`] from parts that are already JSON, or `None` if it would say nothing.
fn assemble(tick: Tick, boards: &str, wells: &str, deal: Pieces, heartbeat: bool) -> Option<Utf8Bytes> {
    if boards.is_empty() && wells.is_empty() && deal.is_empty() && !heartbeat {
        return None;
    }
    let mut text = String::with_capacity(boards.len() + wells.len() + 80);
    write!(text, r#"{{"type":"diff","tick":{tick},"boards":[{boards}]"#).ok()?;
    if !wells.is_empty() {
        write!(text, r#","wells":[{wells}]"#).ok()?;
    }
    if !deal.is_empty() {
        write!(text, r#","deal":"{}""#, String::from(deal)).ok()?;
    }
    text.push('}');
    Some(text.into())
}
