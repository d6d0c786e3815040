//! Runs a board's record again, and notes each decision with what the player made of it.

use stackfeud_bot::moves::Placement;
use stackfeud_shared::replay::Recording;
use stackfeud_shared::{Action, Board, Event, Key, Rules, Seat, Spin, Tick};

use crate::decision::Decision;
use crate::finesse::Stroke;

/// Garbage that reaches the meter later than this before a lock comes too late to change the player's mind.
const REACTION_TICKS: Tick = 20;
/// Of a piece's presses, no more are kept.
const MAX_STROKES: usize = 24;

pub(crate) struct Play {
    /// From 0.
    pub(crate) round: usize,
    pub(crate) decision: Decision,
    /// The tick in which the piece came into play, and the one in which it locked.
    pub(crate) began: Tick,
    pub(crate) locked: Tick,
    pub(crate) placement: Placement,
    /// What was pressed, if that was a finesse fault.
    pub(crate) fault: Option<Vec<Stroke>>,
}

/// The first `most` pieces that a seat placed in a round.
pub(crate) fn plays(recording: &Recording, round: usize, seat: Seat, most: usize) -> Vec<Play> {
    let (rules, record) = (&recording.replay.rules, &recording.replay.rounds[round].boards[seat.index()]);
    // A `Rerun` steps by whole ticks, and a piece can be held or moved in the tick that brought it.
    let mut board = recording.rerun(round, seat).board().clone();
    let mut watcher = Watcher { rules, round, turn: Turn::of(rules, &board, 0), plays: Vec::new() };
    let (mut actions, mut events) = (record.log.iter().peekable(), Vec::new());
    while board.tick() < record.ticks && board.ending().is_none() && watcher.plays.len() < most {
        let tick = board.tick() + 1;
        while let Some((_, action)) = actions.next_if(|&(at, _)| at <= tick) {
            if board.apply(rules, action, &mut events) {
                watcher.note_action(action);
                watcher.note_events(&board, tick, &mut events);
            }
        }
        board.close_tick(rules, &mut events);
        watcher.note_events(&board, tick, &mut events);
    }
    watcher.plays
}

struct Watcher<'a> {
    rules: &'a Rules,
    round: usize,
    turn: Option<Turn>,
    plays: Vec<Play>,
}

/// The piece that is being placed.
struct Turn {
    decision: Decision,
    began: Tick,
    strokes: Vec<Stroke>,
    /// Each change of the garbage meter, with its tick.
    meter: Vec<(Tick, u32)>,
}

impl Turn {
    fn of(rules: &Rules, board: &Board, began: Tick) -> Option<Turn> {
        Some(Turn { decision: Decision::of(rules, board)?, began, strokes: Vec::new(), meter: Vec::new() })
    }
}

impl Watcher<'_> {
    fn note_action(&mut self, action: Action) {
        let Some(Turn { strokes, .. }) = self.turn.as_mut().filter(|turn| turn.strokes.len() < MAX_STROKES)
        else {
            return;
        };
        match action {
            Action::Press(Key::Left) => strokes.push(Stroke::Left),
            Action::Press(Key::Right) => strokes.push(Stroke::Right),
            Action::Press(Key::RotateCw) => strokes.push(Stroke::RotateCw),
            Action::Press(Key::RotateCcw) => strokes.push(Stroke::RotateCcw),
            Action::Press(Key::Rotate180) => strokes.push(Stroke::Rotate180),
            Action::Repeat(Key::Left) => keep_down(strokes, Stroke::Left, Stroke::HoldLeft),
            Action::Repeat(Key::Right) => keep_down(strokes, Stroke::Right, Stroke::HoldRight),
            _ => {}
        }
    }

    fn note_events(&mut self, board: &Board, tick: Tick, events: &mut Vec<Event>) {
        let spin = events.iter().find_map(|event| match event {
            Event::Cleared { clear, .. } => Some(clear.spin),
            _ => None,
        });
        for event in events.drain(..) {
            let Some(turn) = &mut self.turn else { break };
            match event {
                Event::Held => turn.strokes.clear(),
                Event::GarbageQueued { .. } => turn.meter.push((tick, board.pending())),
                Event::Locked { piece, finesse_fault } => {
                    self.lock(tick, Placement { piece, spin: spin.unwrap_or(Spin::None) }, finesse_fault)
                }
                _ => {}
            }
        }
        if self.turn.is_none() {
            self.turn = Turn::of(self.rules, board, tick);
        }
    }

    fn lock(&mut self, locked: Tick, placement: Placement, is_fault: bool) {
        let Some(Turn { mut decision, began, strokes, meter }) = self.turn.take() else { return };
        if let Some(&(_, lines)) = meter.iter().rfind(|&&(tick, _)| tick + REACTION_TICKS <= locked) {
            decision.set_pending(lines);
        }
        let fault = is_fault.then_some(strokes);
        self.plays.push(Play { round: self.round, decision, began, locked, placement, fault });
    }
}

/// A repeat turns the last tap of its key into a held key. One still down from the piece before cost no press.
fn keep_down(strokes: &mut [Stroke], tap: Stroke, held: Stroke) {
    if let Some(last) = strokes.iter_mut().rfind(|stroke| [tap, held].contains(stroke)) {
        *last = held;
    }
}
