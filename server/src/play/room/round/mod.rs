//! One round: every board runs through its log on the room's clock, and attacks pass between them.

mod authority;
mod broadcast;
mod clock;
mod pausing;
mod schedule;
mod stream;
mod targeting;

use std::collections::VecDeque;
use std::time::Duration;

use rand::rngs::ChaCha12Rng;
use rand::{RngExt, SeedableRng};
use stackfeud_shared::protocol::{ErrorCode, Input, Out, Refusal, ServerMessage, Start, Targeting};
use stackfeud_shared::standings::{Progress, round_places};
use stackfeud_shared::{Attack, Board, Dealer, Ending, Event, Key, Rules, Seat, Setup, Tick, replay};

use self::authority::Authority;
use self::clock::Clock;
use self::schedule::Schedule;
use self::stream::Stream;
use super::audience::{Audience, ConnectionId, Output};
use crate::play::footprint::Footprint;

/// How often targets follow the rules that depend on the other boards.
const AIM_EVERY: Tick = 30;

/// What a round is played under.
pub(super) struct Terms {
    pub(super) rules: Rules,
    /// For the dealer, which alone ever sees it.
    pub(super) seed: [u8; 32],
    /// Each seat's handicap and targeting rule.
    pub(super) seats: Vec<(u16, Targeting)>,
    /// When the countdown ends.
    pub(super) go: Duration,
    /// A board ends on reaching either.
    pub(super) max_ticks: Tick,
    pub(super) max_board_bytes: usize,
}

/// Everything about one seat.
struct Table {
    authority: Authority,
    stream: Stream,
    handicap: u16,
    targeting: Targeting,
    target: Option<Seat>,
    last_attacker: Option<Seat>,
    /// A second after the last diff of this board.
    heartbeat: Tick,
    /// Once the board's end has been announced.
    out: Option<Out>,
}

pub(super) struct Round {
    rules: Rules,
    clock: Clock,
    dealer: Box<Dealer>,
    /// For targets. What it picks is visible, so it has nothing to do with the dealer's seed.
    chance: Box<ChaCha12Rng>,
    dig_holes: VecDeque<u8>,
    tables: Vec<Table>,
    schedule: Schedule,
    next_aim: Tick,
    pauses: Vec<(Tick, u32)>,
    max_ticks: Tick,
    max_board_bytes: usize,
    /// Kept between ticks for its allocation.
    events: Vec<Event>,
}

impl Round {
    pub(super) fn new(terms: Terms, chance: &mut ChaCha12Rng) -> Round {
        let Terms { rules, seed, seats, go, max_ticks, max_board_bytes } = terms;
        let mut dealer = Box::new(Dealer::new(&rules, seed));
        let setup = Setup { duel: seats.len() == 2, ..dealer.setup(&rules) };
        // Random, so that input still on its way from another round or room cannot pass for this one's.
        let epoch = chance.random_range(..1_000_000_000);
        let tables = Seat::each(seats).map(|(seat, (handicap, targeting))| {
            let board = Board::new(&rules, Setup { handicap_percent: handicap, ..setup.clone() });
            let stream = Stream::new(seat, &rules, &board);
            let authority = Authority::new(board, epoch);
            Table {
                authority,
                stream,
                handicap,
                targeting,
                target: None,
                last_attacker: None,
                heartbeat: 0,
                out: None,
            }
        });
        Round {
            tables: tables.collect(),
            rules,
            clock: Clock::new(0, go),
            dealer,
            chance: Box::new(ChaCha12Rng::from_rng(chance)),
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
    pub(super) fn introduce(
        &mut self,
        id: ConnectionId,
        start: Start,
        now: Duration,
        audience: &mut Audience,
    ) {
        let Some(viewer) = audience.viewers.get_mut(&id) else { return };
        let (seat, predicts, tick) = (viewer.seat, viewer.predicts, self.clock.tick(now));
        let countdown_ms = self.clock.countdown(now).as_millis() as u32;
        // A script takes its first diff as the sign to play.
        viewer.opens_after = (!predicts && countdown_ms > 0).then_some(tick);
        let opening = viewer.opens_after.is_none().then(|| self.opening(viewer, tick, |_| true));

        let start = Start { countdown_ms, tick, paused: self.is_paused(), seat, ..start };
        audience.send(id, &ServerMessage::Start(Box::new(start)));
        match seat {
            Some(seat) if predicts => self.send_snapshot(seat, audience),
            Some(seat) => self.tables[seat.index()].authority.go_plain(),
            None => {}
        }
        let target = seat.filter(|_| self.tables.len() > 2).and_then(|seat| self.tables[seat.index()].target);
        let outs = self.tables.iter().filter_map(|table| table.out).map(ServerMessage::Out);
        for message in
            opening.into_iter().chain(target.map(|seat| ServerMessage::Target { seat })).chain(outs)
        {
            audience.send(id, &message);
        }
    }

    pub(super) fn keys(&mut self, seat: Seat, keys: Vec<Key>, now: Duration) -> Result<(), Refusal> {
        let live = self.clock.is_running(now) && self.board(seat).ending().is_none();
        self.tables[seat.index()].authority.accept_keys(if live { keys } else { Vec::new() })
    }

    pub(super) fn input(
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
        self.make_way_for(seat, &input, tick, audience);
        if self.tables[seat.index()].authority.accept_input(input, tick)? {
            audience.outputs.push_back(Output::Corrected);
            self.send_snapshot(seat, audience);
        }
        Ok(())
    }

    pub(super) fn set_targeting(&mut self, seat: Seat, rule: Targeting, audience: &mut Audience) {
        self.tables[seat.index()].targeting = rule;
        self.aim(seat, audience);
    }

    pub(super) fn focus(
        &self,
        id: ConnectionId,
        seat: Seat,
        now: Duration,
        audience: &mut Audience,
    ) -> Result<(), Refusal> {
        if seat.index() >= self.tables.len() {
            return Err(ErrorCode::NoSuchMember.because(format!("This match has no seat {}.", seat.0)));
        }
        self.refocus(id, seat, self.clock.tick(now), audience);
        Ok(())
    }

    /// The board first runs up to the room's tick: a game that was already over keeps its own ending, and of two
    /// who leave the later always outlives the earlier.
    pub(super) fn forfeit(&mut self, seat: Seat, now: Duration, audience: &mut Audience) {
        if self.board(seat).ending().is_none() {
            let tick = self.clock.tick(now);
            self.run_boards(|other| if other == seat { tick } else { 0 }, tick, audience);
            self.tables[seat.index()].authority.end(Ending::Forfeit);
        }
    }

    /// Ends every board at the room's tick.
    pub(super) fn stop(&mut self, now: Duration, audience: &mut Audience) {
        let tick = self.clock.tick(now);
        self.run_boards(|_| tick, tick, audience);
        self.tables.iter_mut().for_each(|table| table.authority.end(Ending::Limit));
    }

    /// Runs what is due. Gives each seat's place once the round is decided.
    pub(super) fn advance(&mut self, now: Duration, audience: &mut Audience) -> Option<Vec<u8>> {
        if self.clock.paused_since().is_some_and(|since| now >= since + pausing::LONGEST_PAUSE) {
            self.stop(now, audience);
        }
        let step = self.clock.step(now);
        if let Some((tick, forced)) = step {
            self.run_boards(|_| forced, tick, audience);
            if self.tables.len() > 2 && tick >= self.next_aim {
                self.next_aim = tick + AIM_EVERY;
                (0..self.tables.len() as u8).for_each(|seat| self.aim(Seat(seat), audience));
            }
        }

        let tick = self.clock.tick(now);
        let ended = |table: &Table| table.authority.board().ending().is_some();
        let places = self.tables.iter().any(ended).then(|| self.places()).flatten();
        if places.is_some() || self.tables.iter().any(|table| table.out.is_none() && ended(table)) {
            // A crowd's many ends wait for the next summaries; one or two decide the round, and cannot.
            self.broadcast_all(tick, places.is_some(), audience);
            self.announce_ends(audience);
        } else if step.is_some() {
            self.broadcast_if_due(tick, audience);
        }
        places
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub(super) fn next_wake(&self) -> Duration {
        match self.clock.paused_since() {
            Some(since) => since + pausing::LONGEST_PAUSE,
            None => {
                // A predicted board moves only through its log, so input does most of the waking.
                let boards = self.tables.iter().filter_map(|table| table.authority.next_due());
                self.clock.next_step(boards.fold(self.next_diffs(), Tick::min))
            }
        }
    }

    pub(super) fn trace(&self, seat: Seat, footprint: &mut Footprint) {
        let table = &self.tables[seat.index()];
        footprint.add(if self.tables.len() <= 2 { &self.tables[..] } else { std::slice::from_ref(table) });
        footprint.add(&self.rules.gravity_us[..0]);
        footprint.add(&self.events[..]);
        table.authority.trace(footprint);
        table.stream.trace(footprint);
    }

    pub(super) fn is_running(&self, now: Duration) -> bool {
        self.clock.is_running(now)
    }

    pub(super) fn has_begun(&self, now: Duration) -> bool {
        self.clock.tick(now) > 0
    }

    pub(super) fn board(&self, seat: Seat) -> &Board {
        self.tables[seat.index()].authority.board()
    }

    pub(super) fn handicap(&self, seat: Seat) -> u16 {
        self.tables[seat.index()].handicap
    }

    pub(super) fn knockouts(&self, seat: Seat) -> u32 {
        self.tables.iter().filter(|table| table.out.is_some_and(|out| out.by == Some(seat))).count() as u32
    }

    pub(super) fn recorded_bytes(&self) -> usize {
        self.tables.iter().map(|table| table.authority.recorded_bytes()).sum()
    }

    pub(super) fn record(&self) -> replay::Round {
        replay::Round {
            pieces: self.dealer.dealt(),
            dig_holes: self.dig_holes.clone(),
            pauses: self.pauses.clone(),
            boards: self.tables.iter().map(|table| table.authority.record(table.handicap)).collect(),
        }
    }

    /// Runs each board as far as its log goes, but at least to the tick `least` and at most to `most`.
    fn run_boards(&mut self, least: impl Fn(Seat) -> Tick, most: Tick, audience: &mut Audience) {
        let mut attacks: Vec<(Seat, Attack)> = Vec::new();
        for (seat, Table { authority, stream, .. }) in Seat::each(&mut self.tables) {
            while authority.is_due(least(seat), most) {
                authority.run_tick(&self.rules, &mut self.dealer, &mut self.events);
                stream.note_tick(authority.board(), &self.events);
                attacks.extend(self.events.drain(..).filter_map(|event| match event {
                    Event::Attacked(attack) => Some((seat, attack)),
                    _ => None,
                }));
                if authority.board().tick() >= self.max_ticks
                    || authority.recorded_bytes() >= self.max_board_bytes
                {
                    authority.end(Ending::Limit);
                }
            }
        }
        // Only now, so that the order of the seats never matters.
        for (from, attack) in attacks {
            self.route(from, attack, most, audience);
        }
    }

    fn places(&self) -> Option<Vec<u8>> {
        let boards = self.tables.iter().map(|table| table.authority.board());
        round_places(
            &boards
                .map(|board| Progress { tick: board.tick(), ended: board.ending().is_some() })
                .collect::<Vec<_>>(),
        )
    }

    fn announce_ends(&mut self, audience: &mut Audience) {
        for seat in (0..self.tables.len() as u8).map(Seat) {
            let (table, board) = (&self.tables[seat.index()], self.board(seat));
            let (None, Some(ending)) = (table.out, board.ending()) else { continue };
            let others = self.tables.iter().map(|other| other.authority.board());
            let ahead =
                others.filter(|other| other.ending().is_none() || other.tick() > board.tick()).count();
            let out = Out {
                seat,
                ending,
                place: ahead as u8 + 1,
                by: table.last_attacker.filter(|_| !ending.is_imposed()),
            };
            if table.authority.client_is_behind() {
                self.send_snapshot(seat, audience);
            }
            self.tables[seat.index()].out = Some(out);
            audience.broadcast(&ServerMessage::Out(out));
        }
    }

    fn send_snapshot(&mut self, seat: Seat, audience: &mut Audience) {
        let snapshot = self.tables[seat.index()].authority.snapshot(&self.rules);
        audience.send_to_seat(seat, &ServerMessage::Snapshot(Box::new(snapshot)));
    }
}
