//! One round as a client knows it: the clock, its own predicted board, and mirrors of the others.

use stackfeud_shared::protocol::{CADENCE_EASING, Diff, Out, Resumed, Snapshot, Start};
use stackfeud_shared::{Rules, Seat, Tick};

use crate::clock::Clock;
use crate::controls::Controls;
use crate::effects::Effects;
use crate::mirror::Mirror;
use crate::pilot::Pilot;
use crate::uplink::Uplink;
use crate::{BoardFrame, EffectKind, Phase, Pressure};

pub(crate) struct RoundView {
    pub(crate) rules: Rules,
    number: u8,
    /// Pieces that were placed in this round before the connection was lost.
    placed_before: u32,
    pub(crate) seat: Option<Seat>,
    pub(crate) target: Option<Seat>,
    pub(crate) pilot: Option<Pilot>,
    pub(crate) mirrors: Vec<Mirror>,
    pub(crate) paused: bool,
    pub(crate) over: bool,
    pausable: bool,
    /// The last diff asked for every move at once.
    quick: bool,
    clock: Clock,
    /// The tick at which the countdown ends.
    live_from: Tick,
    /// Once the countdown has ended, a clock that slips back a little does not bring it back.
    live: bool,
    last_own_frame: Option<BoardFrame>,
}

impl RoundView {
    pub(crate) fn new(start: Start, pausable: bool, now: f64) -> RoundView {
        // Among more than two seats, the server names the target.
        let only_rival = |own| {
            let mut rivals = Seat::each(&start.seats).map(|(seat, _)| seat).filter(|&seat| seat != own);
            rivals.next().filter(|_| rivals.next().is_none())
        };
        RoundView {
            seat: start.seat,
            target: start.seat.and_then(only_rival),
            number: start.round,
            placed_before: 0,
            pilot: None,
            mirrors: start.seats.iter().map(|_| Mirror::new(&start.rules)).collect(),
            paused: start.paused,
            over: false,
            pausable: pausable || start.rules.pausable,
            quick: false,
            clock: Clock::new(start.tick, now + f64::from(start.countdown_ms)),
            live_from: start.tick,
            live: start.countdown_ms == 0,
            last_own_frame: None,
            rules: start.rules,
        }
    }

    /// `earlier` is what was on show when this round's `start` came. After a reconnection it is the same round.
    pub(crate) fn follow(&mut self, earlier: &RoundView) {
        if self.live && !earlier.over && earlier.number == self.number {
            self.placed_before = earlier.placed();
        }
    }

    /// The pieces that the player has seen lock.
    pub(crate) fn placed(&self) -> u32 {
        self.pilot.as_ref().map_or(self.placed_before, |pilot| pilot.board().stats().pieces)
    }

    pub(crate) fn phase(&self) -> Phase {
        match self {
            RoundView { over: true, .. } => Phase::Over,
            RoundView { paused: true, .. } => Phase::Paused,
            RoundView { live: false, .. } => Phase::Countdown,
            _ => Phase::Playing,
        }
    }

    pub(crate) fn countdown_ms(&self, now: f64) -> u32 {
        if self.live { 0 } else { (self.clock.time_of(self.live_from) - now).ceil() as u32 }
    }

    /// For how long a running round has gone without a message, given when the last one came.
    pub(crate) fn silence_ms(&self, heard_at: f64, now: f64) -> f64 {
        let since = heard_at.max(self.clock.time_of(self.live_from));
        if self.phase() == Phase::Playing { now - since } else { 0.0 }
    }

    pub(crate) fn next_batch_at(&self) -> Option<f64> {
        let pilot = self.pilot.as_ref().filter(|_| self.phase() == Phase::Playing)?;
        pilot.next_close(&self.clock)?;
        Some(self.clock.time_of(pilot.uplink.as_ref()?.next_due()))
    }

    /// One's own board, while it takes keys.
    pub(crate) fn steerable(&mut self) -> Option<&mut Pilot> {
        let playing = self.phase() == Phase::Playing;
        self.pilot.as_mut().filter(|_| playing)
    }

    pub(crate) fn advance(&mut self, controls: &mut Controls, now: f64) {
        let go = self.clock.time_of(self.live_from);
        self.live |= now >= go;
        if self.phase() == Phase::Playing
            && let Some(pilot) = &mut self.pilot
        {
            pilot.time = pilot.time.max(go.min(now));
            controls.run(pilot, &self.clock, now);
        }
    }

    /// Plays the mirrors on, and gathers every board's effects.
    pub(crate) fn collect_effects(&mut self, effects: &mut Effects, now: f64) {
        if let (Some(pilot), Some(seat)) = (&mut self.pilot, self.seat) {
            for event in pilot.events.drain(..) {
                effects.push(seat, EffectKind::of(event, self.target), now);
            }
        }
        let clock = (!self.over && !self.paused).then_some(&self.clock);
        for (seat, mirror) in Seat::each(&mut self.mirrors) {
            mirror.play(&self.rules, clock, self.quick, now, |kind| effects.push(seat, kind, now));
        }
    }

    pub(crate) fn take_frames(&mut self) -> Vec<BoardFrame> {
        let own = self.pilot.as_ref().zip(self.seat);
        let mut frames: Vec<_> = Seat::each(&mut self.mirrors)
            .filter(|&(seat, _)| own.is_none_or(|(_, own)| own != seat))
            .filter_map(|(seat, mirror)| mirror.take_frame(seat, &self.rules))
            .collect();
        let own = own.map(|(pilot, seat)| BoardFrame::of_board(seat, &self.rules, pilot.board()));
        if own != self.last_own_frame {
            frames.extend(own.clone());
            self.last_own_frame = own;
        }
        frames
    }

    pub(crate) fn pressure(&self) -> Pressure {
        let mut pressure = Pressure::default();
        for (seat, mirror) in Seat::each(&self.mirrors) {
            match self.pilot.as_ref().filter(|_| self.seat == Some(seat)).map(Pilot::board) {
                Some(own) => pressure.add(&self.rules, seat, own.chain().difficult, own.tick()),
                None => pressure.add(&self.rules, seat, mirror.hard_clears, mirror.tick()),
            }
        }
        pressure
    }

    pub(crate) fn restore(&mut self, snapshot: Snapshot, now: f64) {
        let uplink = Uplink::new(snapshot.epoch, &snapshot.board);
        let mut pilot = Pilot::new(self.rules.clone(), snapshot.board, Some(uplink), now);
        // Up to the present with no keys: anything stamped in those ticks would be late all over again.
        while self.phase() == Phase::Playing
            && pilot.next_close(&self.clock).is_some_and(|close| close <= now)
        {
            pilot.close_tick();
        }
        pilot.events.clear();
        self.pilot = Some(pilot);
    }

    pub(crate) fn apply(&mut self, diff: Diff, quick: bool, chains: &[(Seat, u16)], now: f64) {
        self.quick = quick;
        if quick && let Some(uplink) = self.pilot.as_mut().and_then(|pilot| pilot.uplink.as_mut()) {
            uplink.quick_until = diff.tick + CADENCE_EASING;
        }
        // The diffs that open a stream can come while the room's clock stands still.
        if diff.tick > self.live_from && !self.paused {
            self.clock.observe(diff.tick, now - f64::from(diff.ms));
        }
        if let Some(pilot) = self.pilot.as_mut().filter(|_| !diff.deal.is_empty()) {
            pilot.deal(&diff.deal);
        }
        for well in &diff.wells {
            if let Some(mirror) = self.mirrors.get_mut(well.0.index()) {
                mirror.receive_well(well);
            }
        }
        for board in diff.boards {
            if let Some(mirror) = self.mirrors.get_mut(board.seat.index()) {
                mirror.receive(board, &self.clock, now);
            }
        }
        for &(seat, hard_clears) in chains {
            if let Some(mirror) = self.mirrors.get_mut(seat.index()) {
                mirror.hard_clears = hard_clears;
            }
        }
    }

    pub(crate) fn knock_out(&mut self, out: Out) {
        match (&mut self.pilot, self.mirrors.get_mut(out.seat.index())) {
            (Some(pilot), _) if self.seat == Some(out.seat) => pilot.end(out.ending),
            (_, Some(mirror)) => mirror.end(out.ending),
            _ => {}
        }
    }

    /// Stops the board and sends all of its log. Returns the tick that it stopped at.
    pub(crate) fn pause(&mut self) -> Option<Tick> {
        let phase = self.phase();
        let pausable = self.pausable && matches!(phase, Phase::Countdown | Phase::Playing);
        let pilot = self.pilot.as_mut().filter(|pilot| pausable && pilot.board().ending().is_none())?;
        if phase == Phase::Playing && pilot.next_close(&self.clock).is_some() {
            pilot.close_tick();
        }
        pilot.uplink.as_mut()?.flush();
        self.paused = true;
        Some(pilot.board().tick())
    }

    pub(crate) fn resume(&mut self, resumed: Resumed, now: f64) {
        self.clock = Clock::new(resumed.tick, now + f64::from(resumed.countdown_ms));
        (self.paused, self.live, self.live_from) = (false, false, resumed.tick);
    }
}
