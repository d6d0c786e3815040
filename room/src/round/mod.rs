//! One round: every board runs through its log on the room's clock, and attacks pass between them.

mod authority;
mod broadcast;
mod clock;
mod lag;
mod pausing;
mod relief;
mod schedule;
mod seat;
mod stream;
mod targeting;

use std::collections::VecDeque;
use std::time::Duration;

use rand::rngs::ChaCha12Rng;
use rand::{RngExt, SeedableRng};
use stackfeud_shared::protocol::{ErrorCode, Input, Out, Refusal, ServerMessage, Start, Targeting};
use stackfeud_shared::standings::{Progress, Showing, Sides};
use stackfeud_shared::{Attack, Board, Dealer, Ending, Event, Key, Rules, Seat, Setup, Tick, replay};

use self::authority::Authority;
use self::clock::Clock;
pub(crate) use self::lag::LagAllowance;
use self::schedule::Schedule;
use self::seat::SeatState;
pub(crate) use self::seat::SeatTerms;
use self::stream::Stream;
use crate::audience::Audience;
use crate::marks::Marks;
use crate::message::{Message, RoundStart};
use crate::output::{ConnectionId, Output};

/// How often targets follow the rules that depend on the other boards.
const AIM_EVERY: Tick = 30;

/// What a round is played under.
pub(crate) struct Terms {
    pub(crate) rules: Rules,
    /// For the dealer, which alone ever sees it.
    pub(crate) seed: [u8; 32],
    pub(crate) seats: Vec<SeatTerms>,
    pub(crate) sides: Sides,
    pub(crate) lag: LagAllowance,
    /// When the countdown ends.
    pub(crate) go: Duration,
    /// A board ends on reaching either.
    pub(crate) max_ticks: Tick,
    pub(crate) max_board_bytes: usize,
}

pub(crate) struct Round {
    rules: Rules,
    clock: Clock,
    dealer: Box<Dealer>,
    /// For targets. What it picks is visible, so it has nothing to do with the dealer's seed.
    rng: Box<ChaCha12Rng>,
    dig_holes: VecDeque<u8>,
    seats: Vec<SeatState>,
    sides: Sides,
    lag: LagAllowance,
    schedule: Schedule,
    next_aim: Tick,
    pauses: Vec<(Tick, u32)>,
    max_ticks: Tick,
    max_board_bytes: usize,
    /// Kept between ticks for its allocation.
    events: Vec<Event>,
}

impl Round {
    pub(crate) fn new(terms: Terms, rng: &mut ChaCha12Rng) -> Round {
        let Terms { rules, seed, seats, sides, lag, go, max_ticks, max_board_bytes } = terms;
        let rows = seats.iter().map(|terms| terms.handicaps.rows).max().unwrap_or(0);
        let mut dealer =
            Box::new(Dealer::new(&rules, seed).with_spares(lag.spare_pieces).with_rows_to_dig(rows));
        let setup = Setup { duel: sides.is_duel(), ..dealer.setup(&rules) };
        // Random, so that input still on its way from another round or room cannot pass for this one's.
        let epoch = rng.random_range(..1_000_000_000);
        let seats = Seat::each(seats).map(|(seat, terms)| {
            let board = Board::handicapped(&rules, terms.handicaps, setup.clone());
            let stream = Stream::new(seat, &rules, &board);
            SeatState::new(terms, Authority::new(board, epoch, lag.ticks), stream)
        });
        Round {
            seats: seats.collect(),
            sides,
            lag,
            rules,
            clock: Clock::new(0, go),
            dealer,
            rng: Box::new(ChaCha12Rng::from_rng(rng)),
            dig_holes: setup.dig_holes,
            schedule: Schedule::default(),
            next_aim: 0,
            pauses: Vec::new(),
            max_ticks,
            max_board_bytes,
            events: Vec::new(),
        }
    }

    /// Tells a connection all there is to know of the round. `start` lacks only what the round itself knows.
    pub(crate) fn introduce(
        &mut self,
        id: ConnectionId,
        start: Start,
        marks: Marks,
        now: Duration,
        audience: &mut Audience,
    ) {
        let quick = audience.is_quick();
        let Some(viewer) = audience.viewers.get_mut(&id) else { return };
        let (seat, predicts, tick) = (viewer.seat, viewer.predicts, self.clock.tick(now));
        let countdown_ms = self.clock.countdown(now).as_millis() as u32;
        // A script takes its first diff as the sign to play, and no spectator sees the pieces before it does.
        let waits =
            !predicts || (seat.is_none() && self.seats.iter().any(|state| !state.authority.predicts()));
        viewer.opens_after = (waits && countdown_ms > 0).then_some(tick);
        let opening = viewer.opens_after.is_none().then(|| self.opening(viewer, tick, quick, |_| true));

        let start = Start { countdown_ms, tick, paused: self.is_paused(), seat, ..start };
        let pausable = seat.is_some_and(|seat| self.seats[seat.index()].terms.may_pause);
        audience.send(id, Message::Start(Box::new(RoundStart { start, pausable, marks })));
        match seat {
            Some(seat) if predicts => self.send_snapshot(seat, audience),
            Some(seat) => self.seats[seat.index()].authority.go_plain(),
            None => {}
        }
        if let Some(opening) = opening {
            audience.send(id, opening);
        }
        if let Some(seat) = seat {
            self.announce_target(seat, audience);
        }
        for out in self.seats.iter().filter_map(|state| state.out) {
            audience.send(id, ServerMessage::Out(out));
        }
    }

    pub(crate) fn keys(&mut self, seat: Seat, keys: Vec<Key>, now: Duration) -> Result<(), Refusal> {
        let live = self.clock.is_running(now) && self.board(seat).ending().is_none();
        self.seats[seat.index()].authority.accept_keys(if live { keys } else { Vec::new() })
    }

    pub(crate) fn input(
        &mut self,
        seat: Seat,
        input: Input,
        now: Duration,
        audience: &mut Audience,
    ) -> Result<(), Refusal> {
        if self.is_paused() {
            return Ok(());
        }
        let tick = self.clock.tick(now);
        self.send_earlier_lock(seat, &input, tick, audience);
        if self.seats[seat.index()].authority.accept_input(input, tick)? {
            audience.outputs.push_back(Output::Corrected);
            self.send_snapshot(seat, audience);
        }
        Ok(())
    }

    pub(crate) fn set_targeting(&mut self, seat: Seat, rule: Targeting, audience: &mut Audience) {
        self.seats[seat.index()].terms.targeting = rule;
        self.aim(seat, audience);
    }

    pub(crate) fn focus(
        &self,
        id: ConnectionId,
        seat: Seat,
        now: Duration,
        audience: &mut Audience,
    ) -> Result<(), Refusal> {
        if seat.index() >= self.seats.len() {
            return Err(ErrorCode::NoSuchMember.because(format!("This match has no seat {}.", seat.0)));
        }
        self.refocus(id, seat, self.clock.tick(now), audience);
        Ok(())
    }

    /// The board first runs up to the room's tick: a game that was already over keeps its own ending, and of two
    /// who leave the later always outlives the earlier.
    pub(crate) fn forfeit(&mut self, seat: Seat, now: Duration, audience: &mut Audience) {
        if self.board(seat).ending().is_none() {
            let tick = self.clock.tick(now);
            self.run_boards(|other| if other == seat { tick } else { 0 }, tick, audience);
            self.seats[seat.index()].authority.end(Ending::Forfeit);
        }
    }

    /// Ends every board at the room's tick.
    pub(crate) fn stop(&mut self, now: Duration, audience: &mut Audience) {
        let tick = self.clock.tick(now);
        self.run_boards(|_| tick, tick, audience);
        self.seats.iter_mut().for_each(|state| state.authority.end(Ending::Limit));
    }

    /// Runs what is due. Gives each side's place once the round is decided.
    pub(crate) fn advance(&mut self, now: Duration, audience: &mut Audience) -> Option<Vec<u8>> {
        if self.clock.paused_since().is_some_and(|since| now >= since + pausing::LONGEST_PAUSE) {
            self.stop(now, audience);
        }
        let step = self.clock.step(now, self.lag.ticks);
        if let Some((tick, forced)) = step {
            self.run_boards(|_| forced, tick, audience);
            if tick >= self.next_aim {
                self.next_aim = tick + AIM_EVERY;
                self.all_seats().for_each(|seat| self.aim(seat, audience));
            }
        }

        let tick = self.clock.tick(now);
        let places = self.seats.iter().any(SeatState::has_ended).then(|| self.places()).flatten();
        if places.is_some() || self.seats.iter().any(|state| state.out.is_none() && state.has_ended()) {
            // In a crowd, a fallen board's last summary waits with the others, unless the round is over.
            self.broadcast_all(tick, places.is_some(), audience);
            self.announce_ends(audience);
        } else if step.is_some() {
            self.broadcast_if_due(tick, audience);
        }
        places
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub(crate) fn next_wake(&self) -> Duration {
        match self.clock.paused_since() {
            Some(since) => since + pausing::LONGEST_PAUSE,
            None => {
                // A predicted board moves only through its log, so input does most of the waking.
                let boards = self.seats.iter().filter_map(|state| state.authority.next_due());
                self.clock.next_step(boards.fold(self.next_diffs(), Tick::min))
            }
        }
    }

    pub(crate) fn is_running(&self, now: Duration) -> bool {
        self.clock.is_running(now)
    }

    pub(crate) fn has_begun(&self, now: Duration) -> bool {
        self.clock.tick(now) > 0
    }

    pub(crate) fn board(&self, seat: Seat) -> &Board {
        self.seats[seat.index()].board()
    }

    pub(crate) fn knockouts(&self, seat: Seat) -> u32 {
        self.seats.iter().filter(|state| state.out.is_some_and(|out| out.by == Some(seat))).count() as u32
    }

    pub(crate) fn recorded_bytes(&self) -> usize {
        self.seats.iter().map(|state| state.authority.recorded_bytes()).sum()
    }

    pub(crate) fn record(&self) -> replay::Round {
        replay::Round {
            pieces: self.dealer.dealt(),
            dig_holes: self.dig_holes.clone(),
            pauses: self.pauses.clone(),
            boards: self.seats.iter().map(|state| state.authority.record()).collect(),
        }
    }

    pub(crate) fn seat_records(&self) -> Vec<replay::SeatRecord> {
        self.seats.iter().map(|state| state.authority.seat_record()).collect()
    }

    /// Runs each board as far as its log goes, but at least to the tick `least` and at most to `most`.
    fn run_boards(&mut self, least: impl Fn(Seat) -> Tick, most: Tick, audience: &mut Audience) {
        let mut attacks: Vec<(Seat, Attack)> = Vec::new();
        for (seat, SeatState { authority, stream, .. }) in Seat::each(&mut self.seats) {
            while authority.is_due(least(seat), most) {
                authority.run_tick(&self.rules, &mut self.dealer, &mut self.events);
                stream.note_tick(authority.board(), &self.events);
                attacks.extend(attacks_among(seat, &mut self.events));
                if authority.board().tick() >= self.max_ticks
                    || authority.recorded_bytes() >= self.max_board_bytes
                {
                    authority.end(Ending::Limit);
                }
            }
        }
        // Only now, so that the order of the seats never matters.
        self.route_all(attacks, most, audience);
    }

    fn all_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seats.len() as u8).map(Seat)
    }

    /// By side.
    fn progress(&self) -> Vec<Progress> {
        self.sides.progress(self.seats.iter().map(SeatState::progress))
    }

    /// By side, once the round is decided.
    fn places(&self) -> Option<Vec<u8>> {
        let showings: Vec<_> =
            self.seats.iter().map(|state| Showing::of(&self.rules, state.board())).collect();
        self.sides.round_places(&showings)
    }

    fn announce_ends(&mut self, audience: &mut Audience) {
        let sides = self.progress();
        for (seat, own) in Seat::each(self.sides.to_seats(&sides)) {
            let state = &self.seats[seat.index()];
            let (None, Some(ending)) = (state.out, state.board().ending()) else { continue };
            // Whoever lasts until the time is up has not been knocked out, and has no place yet.
            let fell = ending != Ending::Finished;
            let is_ahead = |other: &&Progress| fell && own.ended && (!other.ended || other.tick > own.tick);
            let out = Out {
                seat,
                ending,
                place: sides.iter().filter(is_ahead).count() as u8 + 1,
                by: state.last_attacker.filter(|_| fell && !ending.is_imposed()),
            };
            if state.authority.client_is_behind() {
                self.send_snapshot(seat, audience);
            }
            self.seats[seat.index()].out = Some(out);
            audience.broadcast(ServerMessage::Out(out));
        }
    }

    fn send_snapshot(&mut self, seat: Seat, audience: &mut Audience) {
        let snapshot = self.seats[seat.index()].authority.snapshot(&self.rules, &mut self.events);
        audience.send_to_seat(seat, ServerMessage::Snapshot(Box::new(snapshot)));
        // Relief that the snapshot entered may have found nothing to cancel.
        let passed_on = attacks_among(seat, &mut self.events).collect();
        self.route_all(passed_on, self.clock.next_tick(), audience);
    }
}

/// Empties `events`.
fn attacks_among(seat: Seat, events: &mut Vec<Event>) -> impl Iterator<Item = (Seat, Attack)> {
    events.drain(..).filter_map(move |event| match event {
        Event::Attacked(attack) => Some((seat, attack)),
        _ => None,
    })
}
