//! One player's game. A tick applies its actions in order, then gravity; nothing else changes a board.

mod attacks;
mod event;
mod falling;
mod locking;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::Stats;
pub use event::{Ending, Event};
use falling::Falling;
use locking::Lingering;

use crate::garbage::Exchange;
use crate::hash::Fingerprint;
use crate::rules::Goal;
use crate::{Action, Chain, Field, Garbage, Handicaps, Kind, Piece, Pieces, Relief, Rules, Tick};

/// The most key actions that one tick takes. It also takes only one lock.
pub const ACTIONS_PER_TICK: u8 = 64;

/// What a board starts from, besides its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub pieces: Pieces,
    /// The hole of each row to dig through, in the order they come in.
    pub dig_holes: VecDeque<u8>,
    /// Scales this board's attacks.
    pub handicap_percent: u16,
    /// The match has two seats, so attacks that cross in flight cancel.
    pub duel: bool,
    /// A position to start from, in place of an empty field and hold.
    pub field: Option<Field>,
    pub hold: Option<Kind>,
}

impl Default for Setup {
    fn default() -> Setup {
        let (pieces, dig_holes) = Default::default();
        Setup { pieces, dig_holes, handicap_percent: 100, duel: false, field: None, hold: None }
    }
}

/// Holds only what its player may know. Every method takes the rules that the board was made with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    tick: Tick,
    field: Field,
    falling: Option<Falling>,
    /// Time towards the next row of gravity, in sixtieths of a microsecond: exact for ticks and milliseconds.
    fall: u64,
    hold: Option<Kind>,
    hold_used: bool,
    drawn: u32,
    chain: Chain,
    exchange: Exchange,
    lingering: Vec<Lingering>,
    dig_holes: VecDeque<u8>,
    stats: Stats,
    level: u32,
    /// Presses since the last lock.
    presses: u32,
    ending: Option<Ending>,
    actions_this_tick: u8,
    locked_this_tick: bool,
    #[serde(default, skip_serializing_if = "Handicaps::is_even")]
    handicaps: Handicaps,
    // Supplies. Server and client receive them at different times, so they stay out of the hash.
    queue: Pieces,
    incoming: VecDeque<Garbage>,
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    relief: VecDeque<Relief>,
}

impl Board {
    pub fn new(rules: &Rules, setup: Setup) -> Board {
        Board::handicapped(rules, Handicaps::of_attack(setup.handicap_percent), setup)
    }

    /// `handicaps` stand in for the setup's `handicap_percent`. Their rows have the first of its `dig_holes`.
    pub fn handicapped(rules: &Rules, handicaps: Handicaps, setup: Setup) -> Board {
        let mut board = Board {
            tick: 0,
            field: setup.field.unwrap_or(Field::new(rules.height)),
            falling: None,
            fall: 0,
            hold: setup.hold,
            hold_used: false,
            drawn: 0,
            chain: Chain::default(),
            exchange: Exchange::new(setup.duel, handicaps.attack),
            lingering: Vec::new(),
            dig_holes: setup.dig_holes,
            stats: Stats::default(),
            level: rules.levels.first,
            presses: 0,
            ending: None,
            actions_this_tick: 0,
            locked_this_tick: false,
            handicaps,
            queue: setup.pieces,
            incoming: VecDeque::new(),
            relief: VecDeque::new(),
        };
        (0..handicaps.rows).for_each(|_| board.raise_row_to_dig(&mut Vec::new()));
        board.refill_dig(rules, &mut Vec::new());
        board.spawn_next(rules, &mut Vec::new());
        board
    }

    /// Runs one whole tick.
    pub fn step(
        &mut self,
        rules: &Rules,
        actions: impl IntoIterator<Item = Action>,
        events: &mut Vec<Event>,
    ) {
        for action in actions {
            self.apply(rules, action, events);
        }
        self.close_tick(rules, events);
    }

    /// Whether the open tick has room for `action`. One that it has not belongs in the next.
    pub fn admits(&self, rules: &Rules, action: Action) -> bool {
        self.ending.is_none()
            && match action.key() {
                None => !self.incoming.is_empty() || self.is_relief_next(),
                Some(key) => {
                    self.actions_this_tick < ACTIONS_PER_TICK
                        && !(self.locked_this_tick && self.locks(rules, key))
                }
            }
    }

    /// Applies an action in the open tick, `self.tick() + 1`. Returns whether the tick [admits](Self::admits) it.
    pub fn apply(&mut self, rules: &Rules, action: Action, events: &mut Vec<Event>) -> bool {
        if !self.admits(rules, action) {
            return false;
        }
        match action {
            Action::Press(key) | Action::Repeat(key) => {
                self.actions_this_tick += 1;
                self.steer(rules, key, matches!(action, Action::Press(_)), events);
            }
            Action::Seen if self.is_relief_next() => self.see_relief(events),
            Action::Seen => self.see_garbage(rules, events),
        }
        true
    }

    /// Closes the open tick. A board that has ended closes the tick it ended in, and no more.
    pub fn close_tick(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        if self.ending.is_some() && self.actions_this_tick == 0 {
            return;
        }
        if self.ending.is_none() {
            self.clear_lingering(rules, events);
            if self.falling.is_none() {
                self.spawn_next(rules, events);
            }
            self.gravitate(rules, events);
        }
        self.tick += 1;
        self.actions_this_tick = 0;
        self.locked_this_tick = false;
        if matches!(rules.goal, Goal::Ticks(limit) if self.tick >= limit) {
            self.end(Ending::Finished, events);
        }
    }

    /// Adds to the end of the queue.
    pub fn deal(&mut self, pieces: &Pieces) {
        self.queue.0.extend(&pieces.0);
    }

    /// Lines up garbage for a later [`Action::Seen`]. Until then it has no effect.
    pub fn offer(&mut self, garbage: Garbage) {
        self.incoming.push_back(garbage);
    }

    /// Lines up a team-mate's relief in the same way.
    pub fn offer_relief(&mut self, relief: Relief) {
        self.relief.push_back(relief);
    }

    /// Ends the game, unless it has ended.
    pub fn end(&mut self, ending: Ending, events: &mut Vec<Event>) {
        if self.ending.is_none() {
            self.ending = Some(ending);
            self.falling = None;
            events.push(Event::Ended(ending));
        }
    }

    /// The last closed tick.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    pub fn piece(&self) -> Option<Piece> {
        self.falling.map(|falling| falling.piece)
    }

    pub fn hold(&self) -> Option<Kind> {
        self.hold
    }

    /// Whether hold is spent until the next lock.
    pub fn hold_used(&self) -> bool {
        self.hold_used
    }

    /// Every piece dealt and not yet drawn, spares included.
    pub fn queue(&self) -> &VecDeque<Kind> {
        &self.queue.0
    }

    pub fn previews(&self, rules: &Rules) -> Pieces {
        self.queue.0.iter().copied().take(rules.previews.into()).collect()
    }

    /// How many pieces have left the queue.
    pub fn drawn(&self) -> u32 {
        self.drawn
    }

    pub fn chain(&self) -> Chain {
        self.chain
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Lines of garbage on the meter.
    pub fn pending(&self) -> u32 {
        self.exchange.lines_by(Tick::MAX)
    }

    /// Those of the pending lines that can rise in the open tick.
    pub fn ripe(&self) -> u32 {
        self.exchange.lines_by(self.tick + 1)
    }

    /// Garbage offered and not yet seen, oldest first.
    pub fn incoming(&self) -> &VecDeque<Garbage> {
        &self.incoming
    }

    /// Relief offered and not yet seen, oldest first.
    pub fn incoming_relief(&self) -> &VecDeque<Relief> {
        &self.relief
    }

    pub fn handicaps(&self) -> Handicaps {
        self.handicaps
    }

    /// Equal on every platform for boards that have run the same log.
    pub fn hash(&self) -> u32 {
        let kind = |kind: Option<Kind>| kind.map_or(0, |kind| kind as u32 + 1);
        let mut hash = Fingerprint::new();
        hash.add_all([self.tick, self.drawn, self.presses, kind(self.hold), self.hold_used.into()]);
        hash.add_all([
            self.chain.clears,
            self.chain.difficult,
            self.ending.map_or(0, |ending| ending as u16 + 1),
        ]);
        hash.add(self.fall);
        hash.add_all(self.stats.counters());
        hash.add_all(self.field.paint().iter().copied());
        if let Some(falling) = &self.falling {
            falling.hash_into(&mut hash);
        }
        for lingering in &self.lingering {
            hash.add_all([lingering.rows, lingering.due.into()]);
        }
        self.exchange.hash_into(&mut hash);
        // Left out while they are unused, so that the hashes in replays of version 1 hold.
        if self.handicaps.goes_beyond_attack() {
            let Handicaps { gravity, lock_delay, garbage, rows, .. } = self.handicaps;
            hash.add_all([gravity, lock_delay, garbage, rows]);
        }
        hash.finish()
    }
}
