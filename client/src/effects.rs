//! Things that just happened, for the page to animate and sound.

use std::collections::VecDeque;

use serde::Serialize;
use stackfeud_shared::protocol::ClearReport;
use stackfeud_shared::{Ending, Event, Seat, Spin};

use crate::PieceFrame;

/// A page that has not drawn for this long was hidden, and should not hear all that it missed.
const STALE_MS: f64 = 250.0;
const MAX_WAITING: usize = 512;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Effect {
    pub seat: Seat,
    #[serde(flatten)]
    pub kind: EffectKind,
}

/// Other players' boards report only `cleared`, `attacked` and `ended`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EffectKind {
    Moved,
    Turned { spin: Spin },
    Held,
    HardDropped { from: PieceFrame, to: PieceFrame },
    Locked { piece: PieceFrame, finesse_fault: bool },
    Cleared(ClearReport),
    Attacked { to: Option<Seat>, lines: u16 },
    GarbageQueued { from: Seat, lines: u16 },
    GarbageRose { rows: u8 },
    LevelUp { level: u32 },
    Ended { ending: Ending },
}

impl EffectKind {
    /// `target` is where this board's attacks go, if that is known.
    pub(crate) fn of(event: Event, target: Option<Seat>) -> EffectKind {
        match event {
            Event::Moved => EffectKind::Moved,
            Event::Turned { spin } => EffectKind::Turned { spin },
            Event::Held => EffectKind::Held,
            Event::HardDropped { from, to } => EffectKind::HardDropped { from: from.into(), to: to.into() },
            Event::Locked { piece, finesse_fault } => {
                EffectKind::Locked { piece: piece.into(), finesse_fault }
            }
            Event::Cleared { clear, rows, .. } => EffectKind::Cleared(ClearReport::new(clear, rows)),
            Event::Attacked(attack) => EffectKind::Attacked { to: target, lines: attack.lines },
            Event::GarbageQueued { from, lines } => EffectKind::GarbageQueued { from, lines },
            Event::GarbageRose { rows } => EffectKind::GarbageRose { rows },
            Event::LevelUp { level } => EffectKind::LevelUp { level },
            Event::Ended(ending) => EffectKind::Ended { ending },
        }
    }
}

/// Effects waiting for the next frame.
#[derive(Default)]
pub(crate) struct Effects(VecDeque<(f64, Effect)>);

impl Effects {
    pub(crate) fn push(&mut self, seat: Seat, kind: EffectKind, now: f64) {
        while self.0.len() >= MAX_WAITING || self.0.front().is_some_and(|&(at, _)| at < now - STALE_MS) {
            self.0.pop_front();
        }
        self.0.push_back((now, Effect { seat, kind }));
    }

    pub(crate) fn take(&mut self, now: f64) -> Vec<Effect> {
        self.0.drain(..).filter(|&(at, _)| at >= now - STALE_MS).map(|(_, effect)| effect).collect()
    }
}
