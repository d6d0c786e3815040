//! Turns timestamped key events into actions: auto-shift, soft drop, keys on spawn and the hard-drop guard.
//!
//! Repeats and tick ends are taken strictly in the order of their times, so the frame rate changes nothing.

use stackfeud_shared::rules::HardDrop;
use stackfeud_shared::{Action, Event, Key};

use crate::Handling;
use crate::clock::Clock;
use crate::pilot::Pilot;

/// Kept from board to board, so that a direction held in the countdown repeats at once at the start.
#[derive(Default)]
pub(crate) struct Controls {
    pub(crate) handling: Handling,
    /// When each key that is down was pressed.
    held: [Option<f64>; Key::ALL.len()],
    /// Keys that went down while there was no piece to steer.
    early_keys: Vec<Key>,
    /// The earliest times for the next repeats.
    shift_due: f64,
    drop_due: f64,
    guarded_until: f64,
}

impl Controls {
    /// `pilot` is the board in play, already [run](Self::run) to the time `at`.
    pub(crate) fn press(&mut self, pilot: Option<&mut Pilot>, key: Key, at: f64) {
        if self.held[key as usize].is_some() {
            return;
        }
        self.held[key as usize] = Some(at);
        let Some(pilot) = pilot else { return self.early_keys.push(key) };

        let seen = pilot.events.len();
        let drops_softly = key == Key::SoftDrop || (key == Key::HardDrop && Self::hard_drop_is_soft(pilot));
        if drops_softly {
            let interval = self.handling.drop_interval();
            self.drop_due = at + interval.unwrap_or(0.0);
            let airborne =
                pilot.board().piece().is_some_and(|piece| !pilot.board().field().stack().rests(piece));
            pilot.press(Action::Press(if interval.is_none() && airborne { Key::SonicDrop } else { key }));
        } else if key != Key::HardDrop || at >= self.guarded_until {
            pilot.press(Action::Press(key));
        }
        self.follow_up(pilot, seen, true);
    }

    pub(crate) fn release(&mut self, pilot: Option<&mut Pilot>, key: Key) {
        self.held[key as usize] = None;
        self.early_keys.retain(|&early| early != key);
        if let Some(pilot) = pilot {
            self.follow_up(pilot, pilot.events.len(), true);
        }
    }

    pub(crate) fn release_all(&mut self) {
        self.held = Default::default();
        self.early_keys.clear();
    }

    /// Runs the board up to the time `until`.
    pub(crate) fn run(&mut self, pilot: &mut Pilot, clock: &Clock, until: f64) {
        // Hold before turns, so that a turn acts on the piece that will be played.
        self.early_keys.sort_by_key(|&key| key != Key::Hold);
        for key in self.early_keys.drain(..).filter(|&key| key == Key::Hold || key.turn().is_some()) {
            pilot.press(Action::Press(key));
        }
        self.follow_up(pilot, pilot.events.len(), true);

        while let Some(close) = pilot.next_close(clock) {
            let repeat = self.next_repeat(pilot).filter(|&(due, _)| due < close);
            let due = repeat.map_or(close, |(due, _)| due);
            if due > until {
                break;
            }
            pilot.time = pilot.time.max(due);
            let seen = pilot.events.len();
            match repeat {
                Some((_, key)) => self.repeat(pilot, key),
                None => pilot.close_tick(),
            }
            self.follow_up(pilot, seen, repeat.is_some());
        }
        pilot.time = pilot.time.max(until);
    }

    /// The direction pressed last, and when it may next move the piece.
    fn direction(&self) -> Option<(f64, Key)> {
        let held =
            [Key::Left, Key::Right].into_iter().filter_map(|key| Some((self.held[key as usize]?, key)));
        let (pressed, key) = held.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((self.shift_due.max(pressed + self.handling.das_ms), key))
    }

    fn hard_drop_is_soft(pilot: &Pilot) -> bool {
        pilot.rules.hard_drop == HardDrop::AsSoftDrop
    }

    fn is_held(&self, key: Key) -> bool {
        self.held[key as usize].is_some()
    }

    fn soft_dropping(&self, pilot: &Pilot) -> bool {
        self.is_held(Key::SoftDrop) || (self.is_held(Key::HardDrop) && Self::hard_drop_is_soft(pilot))
    }

    fn next_repeat(&self, pilot: &Pilot) -> Option<(f64, Key)> {
        // With instant repeat only the first repeat is timed. After it, `follow_up` keeps the piece at the wall.
        let shift =
            self.direction().filter(|&(due, _)| self.handling.shift_interval().is_some() || due > pilot.time);
        let drop = (self.soft_dropping(pilot) && self.handling.drop_interval().is_some())
            .then_some((self.drop_due, Key::SoftDrop));
        shift
            .into_iter()
            .chain(drop)
            .map(|(due, key)| (due.max(pilot.time), key))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn repeat(&mut self, pilot: &mut Pilot, key: Key) {
        let (due, interval) = match key {
            Key::SoftDrop => (&mut self.drop_due, self.handling.drop_interval()),
            _ => (&mut self.shift_due, self.handling.shift_interval()),
        };
        if let Some(interval) = interval {
            *due = pilot.time + interval;
            pilot.repeat(key);
        }
    }

    /// Handles the events from index `seen` on, then applies the held keys that repeat instantly.
    fn follow_up(&mut self, pilot: &mut Pilot, seen: usize, by_key: bool) {
        let happened = |wanted: fn(&Event) -> bool| pilot.events[seen..].iter().any(wanted);
        let locked = happened(|event| matches!(event, Event::Locked { .. }));
        if self.handling.das_cut_ms > 0.0
            && (locked || happened(|event| matches!(event, Event::Turned { .. } | Event::Held)))
        {
            self.shift_due = self.shift_due.max(pilot.time + self.handling.das_cut_ms);
        }
        if locked {
            self.guarded_until = pilot.time + self.handling.guard_after(by_key);
            for key in [Key::Hold, Key::RotateCw, Key::RotateCcw, Key::Rotate180] {
                if self.handling.spawn_keys && self.is_held(key) {
                    pilot.repeat(key);
                }
            }
        }

        let shift = self
            .direction()
            .filter(|&(due, _)| self.handling.shift_interval().is_none() && due <= pilot.time);
        let drop = self.is_held(Key::SonicDrop)
            || (self.soft_dropping(pilot) && self.handling.drop_interval().is_none());
        // The drop is tried before each step sideways, so that the piece falls into a gap on its way.
        while (drop && pilot.repeat(Key::SonicDrop)) || shift.is_some_and(|(_, key)| pilot.repeat(key)) {}
    }
}
