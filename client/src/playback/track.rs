//! One board of a round, run through once so that it can then be put at any tick.

use serde::Serialize;
use stackfeud_shared::replay::{BoardRecord, Rerun};
use stackfeud_shared::time::millis;
use stackfeud_shared::{Board, Event, Rules, Tick};

/// A jump runs at most this share of a board's ticks: a few milliseconds of work in the longest game.
const CHECKPOINTS: Tick = 32;

/// One lock, for the timeline and for stepping piece by piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Placement {
    pub ms: u32,
    /// Of the stack afterwards.
    pub height: u8,
    /// Lines made by this piece, before cancelling.
    pub attack: u16,
    pub finesse_fault: bool,
}

pub(super) struct Track {
    rerun: Rerun,
    /// In order of their ticks; the first is the start.
    checkpoints: Vec<Rerun>,
    placements: Vec<Placement>,
}

impl Track {
    /// `rerun` stands at the start of `record`.
    pub(super) fn new(rules: &Rules, mut rerun: Rerun, record: &BoardRecord) -> Track {
        let mut track =
            Track { rerun: rerun.clone(), checkpoints: vec![rerun.clone()], placements: Vec::new() };
        let mut events = Vec::new();
        while rerun.step(rules, record, &mut events) {
            track.note(rerun.board(), events.drain(..));
            if rerun.board().tick().is_multiple_of(record.ticks / CHECKPOINTS + 1) {
                track.checkpoints.push(rerun.clone());
            }
        }
        track
    }

    pub(super) fn board(&self) -> &Board {
        self.rerun.board()
    }

    pub(super) fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// Runs forward. At the record's last tick that includes an ending which the room imposed.
    pub(super) fn play_to(
        &mut self,
        rules: &Rules,
        record: &BoardRecord,
        tick: Tick,
        events: &mut Vec<Event>,
    ) {
        while (self.board().tick() < tick || tick >= record.ticks) && self.rerun.step(rules, record, events) {
        }
    }

    pub(super) fn jump_to(&mut self, rules: &Rules, record: &BoardRecord, tick: Tick) {
        if let Some(checkpoint) = self.checkpoints.iter().rfind(|rerun| rerun.board().tick() <= tick) {
            self.rerun = checkpoint.clone();
        }
        self.play_to(rules, record, tick, &mut Vec::new());
    }

    fn note(&mut self, board: &Board, events: impl Iterator<Item = Event>) {
        for event in events {
            match (event, self.placements.last_mut()) {
                (Event::Locked { finesse_fault, .. }, _) => self.placements.push(Placement {
                    ms: millis(board.tick()),
                    height: board.field().stack().height() as u8,
                    attack: 0,
                    finesse_fault,
                }),
                (Event::Cleared { attack, .. }, Some(last)) => {
                    last.attack = last.attack.saturating_add(attack)
                }
                _ => {}
            }
        }
    }
}
