//! The metrics of live play. Those on the hot path are looked up once.

use metrics::{Counter, Histogram, counter, histogram};
use stackfeud_shared::protocol::Refusal;

pub(super) struct Gauges {
    pub(super) tick_lateness: Histogram,
    pub(super) ticks: Counter,
    /// Ticks that a room ran more than a tick after it meant to. They are not among `ticks`.
    pub(super) ticks_skipped: Counter,
    pub(super) corrections: Counter,
    pub(super) messages_received: Counter,
    pub(super) messages_sent: Counter,
}

impl Gauges {
    pub(super) fn new() -> Gauges {
        Gauges {
            tick_lateness: histogram!("stackfeud_tick_lateness_seconds"),
            ticks: counter!("stackfeud_ticks_total"),
            ticks_skipped: counter!("stackfeud_ticks_skipped_total"),
            corrections: counter!("stackfeud_corrections_total"),
            messages_received: counter!("stackfeud_messages_received_total"),
            messages_sent: counter!("stackfeud_messages_sent_total"),
        }
    }
}

pub(super) fn count_refusal(refusal: &Refusal) {
    if let Ok(serde_json::Value::String(code)) = serde_json::to_value(refusal.code) {
        counter!("stackfeud_refusals_total", "code" => code).increment(1);
    }
}
