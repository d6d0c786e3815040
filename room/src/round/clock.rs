//! The room's tick. It is derived from elapsed time, so a late wake-up loses nothing.

use std::time::Duration;

use stackfeud_shared::Tick;
use stackfeud_shared::time::TICKS_PER_SECOND;

const NANOS: u64 = 1_000_000_000;

/// A room that hears nothing takes a step after this long anyway.
const LONGEST_SLEEP: Tick = 9;
/// So a gap this long between two steps means that the server itself stood still.
const OWN_STALL: Tick = LONGEST_SLEEP + 3;
/// It then reads its sockets for half of that time before it forces anyone, within these bounds.
const CATCH_UP: (Tick, Tick) = (15, 120);

pub(super) struct Clock {
    /// The clock reads `base` until the time `go`, and runs from there.
    base: Tick,
    go: Duration,
    paused_since: Option<Duration>,
    last_step: Tick,
    /// How long after its tick had closed the last step was taken.
    ms_past: u8,
    lenient_until: Tick,
}

impl Clock {
    pub(super) fn new(base: Tick, go: Duration) -> Clock {
        Clock { base, go, paused_since: None, last_step: base, ms_past: 0, lenient_until: 0 }
    }

    pub(super) fn tick(&self, now: Duration) -> Tick {
        if self.paused_since.is_some() {
            return self.base;
        }
        self.base
            + (now.saturating_sub(self.go).as_nanos() as u64 * u64::from(TICKS_PER_SECOND) / NANOS) as Tick
    }

    /// The tick after the last step.
    pub(super) fn next_tick(&self) -> Tick {
        self.last_step + 1
    }

    /// When `tick` closes, but no sooner than the next tick, nor later than the longest sleep.
    pub(super) fn next_step(&self, tick: Tick) -> Duration {
        self.time_of(tick.clamp(self.next_tick(), self.last_step + LONGEST_SLEEP))
    }

    /// The milliseconds that are known to have passed since `tick` closed.
    pub(super) fn ms_past(&self, tick: Tick) -> u8 {
        if tick == self.last_step { self.ms_past } else { 0 }
    }

    fn time_of(&self, tick: Tick) -> Duration {
        self.go
            + Duration::from_nanos((u64::from(tick - self.base) * NANOS).div_ceil(TICKS_PER_SECOND.into()))
    }

    /// Once a tick has closed: the room's tick, and the one that every board must have reached.
    pub(super) fn step(&mut self, now: Duration, allowance: Tick) -> Option<(Tick, Tick)> {
        let tick = Some(self.tick(now)).filter(|&tick| tick > self.base)?;
        let gap = tick - self.last_step;
        if gap >= OWN_STALL && self.last_step >= self.lenient_until {
            self.lenient_until = tick + (gap / 2).clamp(CATCH_UP.0, CATCH_UP.1);
        }
        self.last_step = tick;
        self.ms_past = now.saturating_sub(self.time_of(tick)).as_millis() as u8;
        Some((tick, if tick < self.lenient_until { 0 } else { tick.saturating_sub(allowance) }))
    }

    pub(super) fn countdown(&self, now: Duration) -> Duration {
        if self.paused_since.is_some() { Duration::ZERO } else { self.go.saturating_sub(now) }
    }

    pub(super) fn is_running(&self, now: Duration) -> bool {
        self.paused_since.is_none() && now >= self.go
    }

    pub(super) fn pause(&mut self, at: Tick, now: Duration) {
        *self = Clock { paused_since: Some(now), ..Clock::new(at, now) };
    }

    pub(super) fn paused_since(&self) -> Option<Duration> {
        self.paused_since
    }
}
