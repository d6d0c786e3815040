//! Who gets which board in which stream, and the `diff` messages that carry them.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;
use stackfeud_shared::protocol::{Diff, ServerMessage};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Pieces, Seat, Tick};
use tungstenite::Utf8Bytes;

use super::Round;
use super::schedule::Due;
use crate::play::room::audience::{Audience, ConnectionId, Output, Viewer};

/// With more seats than this, boards go out as summaries, but for the one that a viewer is looking at.
pub(super) const FULL_DETAIL_SEATS: usize = 4;
/// Room for the diff of a lock.
const USUAL_BYTES: usize = 400;

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// The viewer's own prediction.
    Nothing,
    Summary,
    Full,
}

impl Round {
    /// Encodes each board's changes once, and joins the pieces for each kind of viewer.
    pub(super) fn broadcast(&mut self, tick: Tick, due: Due, audience: &mut Audience) {
        let seats = self.tables.len();
        let (mut boards, mut wells) = (Vec::new(), Vec::new());
        for (seat, table) in Seat::each(&mut self.tables).filter(|&(seat, _)| due.has_board(seat)) {
            let board = table.authority.board();
            let wanted = audience.viewers.values().any(|viewer| detail(viewer, seat, seats) == Detail::Full);
            let diff = table.stream.take_diff(&self.rules, board, table.authority.lag(), wanted);
            if let Some(diff) = diff {
                boards.push((seat, json(&diff)));
                table.heartbeat = tick + TICKS_PER_SECOND;
            }
            wells.extend(
                due.wells.then(|| table.stream.take_well(board)).flatten().map(|well| (seat, json(&well))),
            );
        }

        let time = (tick, self.clock.ms_past(tick));
        let mut for_spectators: BTreeMap<Option<Seat>, Option<Utf8Bytes>> = BTreeMap::new();
        for (&id, viewer) in &mut audience.viewers {
            if viewer.opens_after.is_some_and(|countdown_ends| tick <= countdown_ends) {
                continue;
            }
            let text = if viewer.opens_after.take().is_some() {
                Some(self.opening(viewer, tick, |_| true).encode().into())
            } else {
                let viewer = &*viewer;
                let pick = |parts, wanted| picked(parts, move |seat| detail(viewer, seat, seats) == wanted);
                let parts = || (pick(&boards, Detail::Full), pick(&wells, Detail::Summary));
                let has_news = || due.heartbeat || parts().0.chain(parts().1).next().is_some();
                match viewer.seat {
                    Some(seat) => {
                        let authority = &mut self.tables[seat.index()].authority;
                        (authority.undelivered() >= due.pieces || has_news())
                            .then(|| assemble(time, parts(), authority.take_undelivered()))
                    }
                    None => (for_spectators.entry(viewer.focus))
                        .or_insert_with(|| has_news().then(|| assemble(time, parts(), Pieces::default())))
                        .clone(),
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

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn picked(parts: &[(Seat, String)], chosen: impl Fn(Seat) -> bool) -> impl Iterator<Item = &str> {
    parts.iter().filter(move |(seat, _)| chosen(*seat)).map(|(_, part)| part.as_str())
}

/// A [`Diff`] from boards and wells that are already JSON.
fn assemble<'a, Parts>((tick, ms): (Tick, u8), (boards, wells): (Parts, Parts), deal: Pieces) -> Utf8Bytes
where
    Parts: Iterator<Item = &'a str>,
{
    let mut text = String::with_capacity(USUAL_BYTES);
    let _ = write!(text, r#"{{"type":"diff","tick":{tick},"#);
    if ms > 0 {
        let _ = write!(text, r#""ms":{ms},"#);
    }
    text.push_str(r#""boards":"#);
    push_list(&mut text, boards);
    let mut wells = wells.peekable();
    if wells.peek().is_some() {
        text.push_str(r#","wells":"#);
        push_list(&mut text, wells);
    }
    if !deal.is_empty() {
        text.extend([r#","deal":""#, &String::from(deal), "\""]);
    }
    text.push('}');
    text.into()
}

fn push_list<'a>(text: &mut String, items: impl Iterator<Item = &'a str>) {
    text.push('[');
    for (index, item) in items.enumerate() {
        text.extend([if index == 0 { "" } else { "," }, item]);
    }
    text.push(']');
}
