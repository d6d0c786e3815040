//! Lines up timers that need not be exact, so that many of them share one wake of a thread.

use std::sync::LazyLock;
use std::time::Duration;

use tokio::time::Instant;

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

pub(super) fn round_down(time: Instant, step: Duration) -> Instant {
    time - Duration::from_nanos((time - *ORIGIN).as_nanos() as u64 % step.as_nanos() as u64)
}
