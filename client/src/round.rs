//! One round as a client knows it: the clock, its own predicted board, and mirrors of the others.

use stackfeud_shared::protocol::{Diff, Out, Resumed, Snapshot, Start};
use stackfeud_shared::{Rules, Seat, Tick};

use crate::clock::Clock;
use crate::controls::Controls;
use crate::effects::Effects;
use crate::mirror::Mirror;
use crate::pilot::Pilot;
use crate::uplink::Uplink;
use crate::{BoardFrame, EffectKind, Phase};

pub(crate) struct Round {
    pub(crate) rules: Rules,
    pub(crate) seat: Option<Seat>,
    pub(crate) target: Option<Seat>,
    pub(crate) pilot: Option<Pilot>,
    pub(crate) mirrors: Vec<Mirror>,
    pub(crate) paused: bool,
    pub(crate) over: bool,
    clock: Clock,
    /// The tick at which the countdown ends.
    live_from: Tick,
    /// Once the countdown has ended, a clock that slips back a little does not bring it back.
    live: bool,
    last_own_frame: Option<BoardFrame>,
}

impl Round {
    pub(crate) fn new(start: Start, now: f64) -> Round {
        Round {
            seat: start.seat,
            target: start.seat.filter(|_| start.seats.len() == 2).map(|own| Seat(own.0 ^ 1)),
            pilot: None,
            mirrors: start.seats.iter().map(|_| Mirror::new(&start.rules)).collect(),
            paused: start.paused,
            over: false,
            clock: Clock::new(start.tick, now + f64::from(start.countdown_ms)),
            live_from: start.tick,
            live: start.countdown_ms == 0,
            last_own_frame: None,
            rules: start.rules,
        }
    }

    pub(crate) fn phase(&self) -> Phase {
        match self {
            Round { over: true, .. } => Phase::Over,
            Round { paused: true, .. } => Phase::Paused,
            Round { live: false, .. } => Phase::Countdown,
            _ => Phase::Playing,
        }
    }

    pub(crate) fn countdown_ms(&self, now: f64) -> u32 {
        if self.live { 0 } else { (self.clock.time_of(self.live_from) - now).ceil() as u32 }
    }

    pub(crate) fn next_batch_at(&self) -> Option<f64> {
        let pilot = self.pilot.as_ref().filter(|_| self.phase() == Phase::Playing)?;
        pilot.next_close(&self.clock)?;
        Some(self.clock.time_of(pilot.uplink.as_ref()?.last_tick()))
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
        let room_tick = (!self.over && !self.paused).then(|| self.clock.tick_at(now));
        for (seat, mirror) in Seat::each(&mut self.mirrors) {
            mirror.play(&self.rules, room_tick, |kind| effects.push(seat, kind, now));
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

    pub(crate) fn apply(&mut self, diff: Diff, now: f64) {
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
                mirror.receive(board);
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
        let pausable = self.rules.pausable && matches!(phase, Phase::Countdown | Phase::Playing);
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
