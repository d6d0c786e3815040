//! Counting what a load run delivered, and saying whether that was the whole workload.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::Serialize;
use stackfeud_shared::time::TICKS_PER_SECOND;

use super::Load;
use super::pings::PingCounts;

/// The share of 15 actions and 2 locks a second that counts as delivered. A round's first piece has no run-up.
const DELIVERED: f64 = 0.97;
/// Faults beyond this many kinds are counted together.
const MAX_FAULT_KINDS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Player,
    Spectator,
    Visitor,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) messages_up: u64,
    pub(super) messages_down: u64,
    pub(super) bytes_up: u64,
    pub(super) bytes_down: u64,
    /// Of its own board, in play.
    pub(super) ticks: u64,
    pub(super) actions: u64,
    pub(super) locks: u64,
    pub(super) garbage: u64,
    pub(super) results: u64,
    pub(super) saved: u64,
    pub(super) corrections: u64,
}

impl Tally {
    fn add(&mut self, more: Tally) {
        self.messages_up += more.messages_up;
        self.messages_down += more.messages_down;
        self.bytes_up += more.bytes_up;
        self.bytes_down += more.bytes_down;
        self.ticks += more.ticks;
        self.actions += more.actions;
        self.locks += more.locks;
        self.garbage += more.garbage;
        self.results += more.results;
        self.saved += more.saved;
        self.corrections += more.corrections;
    }
}

#[derive(Default)]
pub(super) struct Tallies {
    totals: [Tally; 3],
    /// Each connection's role and bytes down. A closed one's slot goes to the next of its role.
    connections: Vec<(Role, u64)>,
    closed: Vec<usize>,
    pub(super) pings: PingCounts,
    arrivals: u64,
    faults: BTreeMap<String, u64>,
}

impl Tallies {
    pub(super) fn open(&mut self, role: Role) -> usize {
        self.arrivals += 1;
        if let Some(free) = self.closed.iter().position(|&slot| self.connections[slot].0 == role) {
            return self.closed.swap_remove(free);
        }
        self.connections.push((role, 0));
        self.connections.len() - 1
    }

    pub(super) fn close(&mut self, connection: usize) {
        self.closed.push(connection);
    }

    pub(super) fn add(&mut self, connection: usize, more: Tally) {
        let (role, bytes_down) = &mut self.connections[connection];
        *bytes_down += more.bytes_down;
        self.totals[*role as usize].add(more);
    }

    pub(super) fn fault(&mut self, what: String) {
        let listed = self.faults.len() < MAX_FAULT_KINDS || self.faults.contains_key(&what);
        *self.faults.entry(if listed { what } else { "other faults".into() }).or_default() += 1;
    }

    /// Forgets the warm-up, but not its faults: a player lost then is missing now.
    pub(super) fn restart(&mut self) {
        (self.totals, self.pings, self.arrivals) = Default::default();
        self.connections.iter_mut().for_each(|(_, bytes_down)| *bytes_down = 0);
    }

    pub(super) fn summary(&self, load: &Load, span: Duration) -> Summary {
        let seconds = span.as_secs_f64();
        let rates = |role: Role, count: usize| {
            let total = self.totals[role as usize];
            let each = |sum: u64| sum as f64 / seconds / count as f64;
            let most = self.connections.iter().filter(|(own, _)| *own == role).map(|&(_, bytes)| bytes).max();
            (count > 0).then(|| Rates {
                count,
                messages_up: each(total.messages_up),
                messages_down: each(total.messages_down),
                bytes_up: each(total.bytes_up),
                bytes_down: each(total.bytes_down),
                most_bytes_down: most.unwrap_or(0) as f64 / seconds,
            })
        };
        let played = self.totals[Role::Player as usize];
        let seconds_in_play = played.ticks as f64 / f64::from(TICKS_PER_SECOND);
        let in_play = |sum: u64| if played.ticks == 0 { 0.0 } else { sum as f64 / seconds_in_play };
        let (actions, locks) = (in_play(played.actions), in_play(played.locks));
        let kept_pace = load.players == 0 || (actions >= 15.0 * DELIVERED && locks >= 2.0 * DELIVERED);
        Summary {
            seconds,
            players: rates(Role::Player, load.players),
            spectators: rates(Role::Spectator, load.spectators),
            visitors: rates(Role::Visitor, load.visitors),
            seconds_in_play,
            actions,
            locks,
            garbage_lines: played.garbage,
            results: played.results,
            results_saved: played.saved,
            arrivals: self.arrivals,
            corrections: played.corrections,
            faults: self.faults.clone(),
            delivered: kept_pace && played.corrections == 0 && self.faults.is_empty(),
        }
    }
}

/// What one connection sent and received each second, on average. Bytes include WebSocket framing.
#[derive(Clone, Debug, Serialize)]
pub struct Rates {
    pub count: usize,
    pub messages_up: f64,
    pub messages_down: f64,
    pub bytes_up: f64,
    pub bytes_down: f64,
    /// Of the connection that received most.
    pub most_bytes_down: f64,
}

/// The measured part of a load run.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub seconds: f64,
    pub players: Option<Rates>,
    pub spectators: Option<Rates>,
    pub visitors: Option<Rates>,
    /// Summed over the players; countdowns and waiting for a match to end are left out.
    pub seconds_in_play: f64,
    /// For each second in play.
    pub actions: f64,
    pub locks: f64,
    pub garbage_lines: u64,
    /// One for each player of each match that ended.
    pub results: u64,
    pub results_saved: u64,
    /// Connections opened while measuring.
    pub arrivals: u64,
    pub corrections: u64,
    /// Errors and lost connections, with how often each happened.
    pub faults: BTreeMap<String, u64>,
    /// The players kept their pace, with no correction and no fault. An overloaded server looks cheap without it.
    pub delivered: bool,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Measured for {:.0} s. Each connection, each second:", self.seconds)?;
        for (role, rates) in
            [("players", &self.players), ("spectators", &self.spectators), ("visitors", &self.visitors)]
        {
            let Some(Rates { count, messages_up, messages_down, bytes_up, bytes_down, .. }) = rates else {
                continue;
            };
            write!(f, "  {count:>5} {role:<10}  up {messages_up:>4.1} messages, {bytes_up:>4.0} bytes")?;
            writeln!(f, "   down {messages_down:>4.1} messages, {bytes_down:>5.0} bytes")?;
        }
        if let Some(players) = &self.players {
            let share = 100.0 * self.seconds_in_play / self.seconds / players.count as f64;
            writeln!(
                f,
                "In play {share:.0}% of the time, at {:.1} actions and {:.2} locks a second",
                self.actions, self.locks
            )?;
            writeln!(
                f,
                "{} lines of garbage, {} results ({} saved), {} corrections",
                self.garbage_lines, self.results, self.results_saved, self.corrections
            )?;
        }
        for (fault, count) in &self.faults {
            writeln!(f, "{count} times: {fault}")?;
        }
        write!(f, "The workload was {}", if self.delivered { "delivered" } else { "NOT delivered" })
    }
}
