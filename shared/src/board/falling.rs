//! The life of a piece from spawn to lock: keys, gravity and lock delay.

use serde::{Deserialize, Serialize};

use super::{Board, Ending, Event};
use crate::hash::Fingerprint;
use crate::rules::{HardDrop, Lock};
use crate::{Key, Kind, Piece, Rules, Spin, Tick, Turn};

/// One tick, in the unit of [`Board::fall`].
const TICK: u64 = 1_000_000;
const MOST_ROWS_A_TICK: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Falling {
    pub(super) piece: Piece,
    /// What the last turn earned, until the piece next moves.
    pub(super) spin: Spin,
    /// Shifts and turns pressed, a half turn being two.
    pub(super) steering: u8,
    /// The lowest row that any cell has reached.
    lowest: i8,
    /// Ticks spent resting, and restarts of that count, since `lowest` last fell.
    rested: Tick,
    resets: u8,
}

impl Falling {
    pub(super) fn hash_into(&self, hash: &mut Fingerprint) {
        let Piece { kind, orientation, x, y } = self.piece;
        hash.add_all([kind as u8, orientation as u8, x as u8, y as u8]);
        hash.add_all([self.spin as u8, self.steering, self.lowest as u8, self.resets]);
        hash.add(self.rested);
    }

    fn move_to(&mut self, piece: Piece, spin: Spin) {
        self.piece = piece;
        self.spin = spin;
        if piece.bottom() < self.lowest {
            (self.lowest, self.rested, self.resets) = (piece.bottom(), 0, 0);
        }
    }

    fn out_of_resets(&self, rules: &Rules) -> bool {
        matches!(rules.lock, Lock::Delay { resets, .. } if self.resets >= resets)
    }
}

impl Board {
    /// Whether `key` would lock the piece.
    pub fn locks(&self, rules: &Rules, key: Key) -> bool {
        let Some(piece) = self.piece() else { return false };
        match (key, rules.hard_drop) {
            (Key::HardDrop, HardDrop::Lock { .. }) => true,
            (Key::HardDrop, HardDrop::AsSoftDrop) | (Key::SoftDrop, _) => {
                rules.soft_drop.locks && self.field.stack().rests(piece)
            }
            _ => false,
        }
    }

    pub(super) fn steer(&mut self, rules: &Rules, key: Key, pressed: bool, events: &mut Vec<Event>) {
        let Some(falling) = &mut self.falling else { return };
        if pressed {
            self.presses = self.presses.saturating_add(1);
            falling.steering = falling.steering.saturating_add(match key {
                Key::Rotate180 if !rules.rotation.only_clockwise() => 2,
                Key::Left | Key::Right | Key::RotateCw | Key::RotateCcw | Key::Rotate180 => 1,
                _ => 0,
            });
        }
        let locks = self.locks(rules, key);
        match (key, rules.hard_drop) {
            (Key::Left, _) => self.shift(rules, -1, events),
            (Key::Right, _) => self.shift(rules, 1, events),
            (Key::RotateCw, _) => self.turn(rules, Turn::Clockwise, events),
            (Key::RotateCcw, _) => self.turn(rules, Turn::Anticlockwise, events),
            (Key::Rotate180, _) => self.turn(rules, Turn::Half, events),
            (Key::Hold, _) => self.swap_hold(rules, events),
            (Key::SoftDrop, _) | (Key::HardDrop, HardDrop::AsSoftDrop) => {
                let rows = self.descend(1);
                self.earn(rules, rows * rules.soft_drop.per_row, events);
            }
            (Key::SonicDrop, _) => {
                let rows = self.descend(u32::MAX);
                self.earn(rules, rows * rules.soft_drop.per_row, events);
            }
            (Key::HardDrop, HardDrop::Lock { per_row, bonus }) => self.slam(rules, per_row, bonus, events),
            (Key::HardDrop, HardDrop::Fall { per_row }) => self.slam(rules, per_row, 0, events),
        }
        if locks {
            self.fall = 0;
            self.lock(rules, events);
        }
    }

    pub(super) fn spawn_next(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        // With an empty queue the board waits, and tries again as each tick closes.
        if self.ending.is_none()
            && let Some(kind) = self.queue.0.pop_front()
        {
            self.drawn += 1;
            self.spawn(rules, kind, events);
        }
    }

    pub(super) fn gravitate(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let (Some(micros), Some(_)) = (rules.row_micros(self.level), self.falling) else { return };
        let row = u64::from(micros) * 60;
        let fall = match rules.extra_gravity(self.tick + 1) {
            0 => TICK,
            extra => TICK + row.saturating_mul(extra) / 1_000_000,
        };
        self.fall +=
            if self.handicaps.gravity == 100 { fall } else { fall * u64::from(self.handicaps.gravity) / 100 };
        let mut blocked = false;
        if self.fall >= row {
            let steps = (self.fall / row).min(MOST_ROWS_A_TICK) as u32;
            self.fall %= row;
            blocked = self.descend(steps) < steps;
        }

        let Some(falling) = &mut self.falling else { return };
        let grace = Tick::from(self.handicaps.lock_delay);
        let due = match rules.lock {
            Lock::OnGravity if grace == 0 => blocked,
            // The step that would have locked the piece starts its grace instead.
            Lock::OnGravity => {
                let rests = self.field.stack().rests(falling.piece);
                falling.rested += Tick::from(rests && (blocked || falling.rested > 0));
                rests && falling.rested > grace
            }
            Lock::Delay { ticks, .. } => {
                let rests = self.field.stack().rests(falling.piece);
                falling.rested += Tick::from(rests);
                if rests {
                    // A piece that slides off a ledge gets a whole row's time before it falls.
                    self.fall = 0;
                }
                rests && (falling.rested >= ticks + grace || falling.out_of_resets(rules))
            }
        };
        if due && !self.locked_this_tick {
            self.lock(rules, events);
        }
    }

    /// Lowers the piece by up to `rows`, and returns how far it went.
    pub(super) fn descend(&mut self, rows: u32) -> u32 {
        let Some(falling) = &mut self.falling else { return 0 };
        let (mut piece, mut fallen) = (falling.piece, 0);
        while fallen < rows
            && let Some(lower) = self.field.stack().shifted(piece, 0, -1)
        {
            piece = lower;
            fallen += 1;
        }
        if fallen > 0 {
            falling.move_to(piece, Spin::None);
        }
        fallen
    }

    fn spawn(&mut self, rules: &Rules, kind: Kind, events: &mut Vec<Event>) {
        let piece = rules.spawn_position(kind);
        if !self.field.stack().fits(piece) {
            return self.end(Ending::BlockOut, events);
        }
        self.falling = Some(Falling {
            piece,
            spin: Spin::None,
            steering: 0,
            lowest: piece.bottom(),
            rested: 0,
            resets: 0,
        });
        if rules.spawn.above_field {
            self.descend(1);
        }
    }

    fn shift(&mut self, rules: &Rules, dx: i8, events: &mut Vec<Event>) {
        if let Some(piece) = self.piece().and_then(|piece| self.field.stack().shifted(piece, dx, 0)) {
            self.manoeuvre(rules, piece, Spin::None);
            events.push(Event::Moved);
        }
    }

    fn turn(&mut self, rules: &Rules, turn: Turn, events: &mut Vec<Event>) {
        let Some(falling) = self.falling else { return };
        let Some(turned) = rules.turn(self.field.stack(), falling.piece, turn) else { return };
        // Climbing by kicks could keep a piece in the air for ever, so only resets can pay for it.
        let climbs = turned.kick > 0 && turned.piece.y > falling.piece.y;
        if climbs && (rules.lock == Lock::OnGravity || falling.out_of_resets(rules)) {
            return;
        }
        self.manoeuvre(rules, turned.piece, turned.spin);
        events.push(Event::Turned { spin: turned.spin });
    }

    /// Completes a shift or turn. Those in free fall cost no reset; counting starts at first contact or climb.
    fn manoeuvre(&mut self, rules: &Rules, to: Piece, spin: Spin) {
        let Some(falling) = &mut self.falling else { return };
        let in_contact =
            falling.resets > 0 || to.y > falling.piece.y || self.field.stack().rests(falling.piece);
        if in_contact && rules.lock != Lock::OnGravity && !falling.out_of_resets(rules) {
            falling.resets += 1;
            falling.rested = 0;
        }
        falling.move_to(to, spin);
    }

    fn slam(&mut self, rules: &Rules, per_row: u32, bonus: u32, events: &mut Vec<Event>) {
        let Some(from) = self.piece() else { return };
        let rows = self.descend(u32::MAX);
        events.push(Event::HardDropped { from, to: from.moved(0, -(rows as i8)) });
        self.earn(rules, bonus.saturating_add(rows * per_row), events);
    }

    fn swap_hold(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let Some(falling) = self.falling.take_if(|_| rules.hold && !self.hold_used) else { return };
        self.hold_used = true;
        self.fall = 0;
        events.push(Event::Held);
        match self.hold.replace(falling.piece.kind) {
            Some(kind) => self.spawn(rules, kind, events),
            None => self.spawn_next(rules, events),
        }
    }
}
