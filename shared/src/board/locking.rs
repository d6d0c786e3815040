//! What follows a lock: clears, points, attacks, rising garbage and the end of the game.

use serde::{Deserialize, Serialize};

use super::falling::Falling;
use super::{Board, Ending, Event};
use crate::finesse::fewest_presses;
use crate::rules::{Goal, LockOut};
use crate::{Piece, Rules, Spin, Tick};

/// Full rows that stay on the field until `due`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lingering {
    pub(super) rows: u64,
    pub(super) due: Tick,
    spin: Spin,
}

impl Board {
    pub(super) fn lock(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let Some(falling) = self.falling.take() else { return };
        let finesse_fault = self.is_finesse_fault(rules, &falling);
        self.field.place(falling.piece);
        self.locked_this_tick = true;
        self.hold_used = false;
        self.stats.pieces += 1;
        self.stats.faults += u32::from(finesse_fault);
        self.stats.keys = self.stats.keys.saturating_add(std::mem::take(&mut self.presses));
        events.push(Event::Locked { piece: falling.piece, finesse_fault });
        if self.locks_out(rules, falling.piece) {
            return self.end(Ending::LockOut, events);
        }

        let waiting = self.lingering.iter().fold(0, |rows, lingering| rows | lingering.rows);
        let rows = self.field.stack().full_rows() & !waiting;
        if rows != 0 && rules.linger > 0 {
            self.lingering.push(Lingering { rows, due: self.tick + 1 + rules.linger, spin: falling.spin });
        } else {
            self.clear(rules, rows, falling.spin, events);
        }
        if rows == 0 {
            self.raise_ripe_garbage(rules, events);
        }
        self.refill_dig(rules, events);
        self.spawn_next(rules, events);
    }

    pub(super) fn clear_lingering(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        if self.lingering.first().is_none_or(|oldest| oldest.due > self.tick + 1) {
            return;
        }
        let Lingering { rows, spin, .. } = self.lingering.remove(0);
        let fall_of = |y: u32| (rows & ((1 << y) - 1)).count_ones();
        for later in &mut self.lingering {
            later.rows =
                (0..64).filter(|y| later.rows >> y & 1 == 1).fold(0, |set, y| set | 1 << (y - fall_of(y)));
        }
        self.clear(rules, rows, spin, events);
        // An overhang may have come down on the piece. It then goes down with the cells around it.
        if let Some(falling) = self.falling.as_mut().filter(|falling| !self.field.stack().fits(falling.piece))
        {
            falling.piece = falling.piece.moved(0, -(fall_of(falling.piece.bottom() as u32) as i8));
        }
    }

    /// Adds points, and follows the level.
    pub(super) fn earn(&mut self, rules: &Rules, points: u32, events: &mut Vec<Event>) {
        self.stats.score = self.stats.score.saturating_add(points);
        let level = rules.level(&self.stats);
        if level > self.level {
            self.level = level;
            events.push(Event::LevelUp { level });
        }
    }

    /// Brings in rows to dig until the field has its share.
    pub(super) fn refill_dig(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let Goal::Dig { at_once, .. } = rules.goal else { return };
        for _ in self.field.garbage_rows(u64::MAX)..at_once.into() {
            self.raise_row_to_dig(events);
        }
    }

    pub(super) fn raise_row_to_dig(&mut self, events: &mut Vec<Event>) {
        if let Some(hole) = self.dig_holes.pop_front() {
            self.raise(hole, events);
        }
    }

    fn clear(&mut self, rules: &Rules, rows: u64, spin: Spin, events: &mut Vec<Event>) {
        let (dug_before, chain_before) = (self.stats.dug, self.chain);
        if rows != 0 {
            self.stats.dug += self.field.garbage_rows(rows);
            self.field.remove(rows);
        }
        let perfect = rows != 0 && self.field.stack().height() == 0;
        let clear = rules.count_lock(&mut self.chain, rows.count_ones() as u8, spin, perfect);
        if rows == 0 && spin == Spin::None {
            return;
        }

        let packets = self.make_attack(rules, &clear, chain_before, self.stats.dug > dug_before);
        let attack = packets.into_iter().fold(0, u16::saturating_add);
        events.push(Event::Cleared { clear, rows, attack });
        self.stats.lines += u32::from(clear.lines);
        self.stats.attack = self.stats.attack.saturating_add(attack.into());
        self.earn(rules, rules.score.points(&clear, self.level), events);
        if rules.versus.is_some() {
            self.send_attack(rules, packets, events);
        }
        match rules.goal {
            Goal::Lines(lines) if self.stats.lines >= lines => self.end(Ending::Finished, events),
            Goal::Dig { rows, .. } if self.stats.dug >= rows.into() => self.end(Ending::Finished, events),
            _ => {}
        }
    }

    fn raise_ripe_garbage(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let (mut rows, messiness) = (0, rules.extras().messiness);
        while rows < rules.versus.map_or(0, |versus| versus.garbage_cap)
            && self.ending.is_none()
            && let Some(hole) =
                self.exchange.take_ripe_row(self.tick + 1, messiness, self.stats.risen + u32::from(rows))
        {
            self.raise(hole, events);
            rows += 1;
        }
        if rows > 0 {
            self.stats.risen += u32::from(rows);
            events.push(Event::GarbageRose { rows });
        }
    }

    fn raise(&mut self, hole: u8, events: &mut Vec<Event>) {
        for lingering in &mut self.lingering {
            lingering.rows <<= 1;
        }
        if !self.field.raise(hole) {
            self.end(Ending::GarbageOut, events);
        }
    }

    fn locks_out(&self, rules: &Rules, piece: Piece) -> bool {
        match rules.lock_out {
            LockOut::Never => false,
            LockOut::AboveField => piece.bottom() >= rules.visible as i8,
            LockOut::SpawnRow => piece.y >= rules.spawn_position(piece.kind).y,
            LockOut::Row(y) => self.field.stack().rows().get(usize::from(y)).is_some_and(|&row| row != 0),
        }
    }

    /// Spins, tucks under an overhang and pieces steered over a high stack are not judged.
    fn is_finesse_fault(&self, rules: &Rules, falling: &Falling) -> bool {
        let (piece, stack) = (falling.piece, self.field.stack());
        falling.steering > fewest_presses(rules.rotation, rules.spawn_position(piece.kind), piece)
            && falling.spin == Spin::None
            && stack.height() + 4 <= rules.visible.into()
            && (1..rules.visible as i8 - piece.top()).all(|dy| stack.fits(piece.moved(0, dy)))
    }
}
