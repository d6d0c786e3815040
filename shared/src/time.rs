//! Game time. Tick `n` is the span that closes `n` sixtieths of a second after the countdown.

/// A tick's number, or a number of ticks.
pub type Tick = u32;

pub const TICKS_PER_SECOND: Tick = 60;

/// The longest game: three hours.
pub const MAX_TICKS: Tick = 3 * 60 * 60 * TICKS_PER_SECOND;

/// The time at which `tick` closes, to the nearest millisecond.
pub const fn millis(tick: Tick) -> u32 {
    ((tick as u64 * 1000 + 30) / TICKS_PER_SECOND as u64) as u32
}
