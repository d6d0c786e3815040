//! The server's copy of one board: it takes a seat's input, decides what to accept, and logs that.

use std::collections::VecDeque;

use stackfeud_shared::protocol::{ErrorCode, Input, LEAD_ALLOWANCE, Refusal, Snapshot};
use stackfeud_shared::replay::{BoardRecord, SeatRecord};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{
    Action, Attack, Board, Dealer, Ending, Event, Garbage, Key, Log, Pieces, Relief, Rules, Seat, Tick,
};

/// The most keys, actions or hashes that can wait for their tick.
const MAX_WAITING: usize = 4096;
/// A seat's lag is the least that was seen in this span or the one before.
const LAG_SPAN: Tick = 3 * TICKS_PER_SECOND;

/// Where a seat's actions come from.
enum Feed {
    /// Unstamped keys. The room stamps them, closes the ticks and sees the garbage.
    Plain(VecDeque<Key>),
    Predicting(Prediction),
}

#[derive(Default)]
struct Prediction {
    /// The last tick that the client has closed.
    through: Tick,
    actions: VecDeque<(Tick, Action)>,
    hashes: VecDeque<(Tick, u32)>,
    /// The client's board is no longer ours. Its input is discarded until it has had a snapshot.
    diverged: bool,
    /// Input has been accepted since the last snapshot. Until then the client runs the same empty ticks as we do.
    has_sent_input: bool,
    /// Dealt to the board, and not yet to the client.
    undelivered: Pieces,
}

impl Prediction {
    fn diverge(&mut self) {
        *self = Prediction { diverged: true, ..Prediction::default() };
    }
}

pub(super) struct Authority {
    board: Board,
    feed: Feed,
    epoch: u32,
    /// How far the board may trail the room, and how long garbage may go unseen.
    allowance: Tick,
    log: Log,
    garbage: Vec<Garbage>,
    relief: Vec<Relief>,
    /// The room's tick when each unseen garbage or relief was sent.
    unseen_since: VecDeque<Tick>,
    /// The span that `least_lag[0]` covers.
    lag_span: Tick,
    least_lag: [Option<Tick>; 2],
}

impl Authority {
    /// The seat stays plain until its first [`snapshot`](Self::snapshot).
    pub(super) fn new(board: Board, epoch: u32, allowance: Tick) -> Authority {
        Authority {
            board,
            feed: Feed::Plain(VecDeque::new()),
            epoch,
            allowance,
            log: Log::default(),
            garbage: Vec::new(),
            relief: Vec::new(),
            unseen_since: VecDeque::new(),
            lag_span: 0,
            least_lag: [None; 2],
        }
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    pub(super) fn predicts(&self) -> bool {
        matches!(self.feed, Feed::Predicting(_))
    }

    /// Whether the client's idea of the board may differ from ours, or has not got as far.
    pub(super) fn client_is_behind(&self) -> bool {
        matches!(&self.feed, Feed::Predicting(prediction) if prediction.diverged || (prediction.has_sent_input && prediction.through < self.board.tick()))
    }

    pub(super) fn lag(&self) -> Tick {
        self.least_lag.into_iter().flatten().min().filter(|_| self.predicts()).unwrap_or(0)
    }

    /// Roughly what this board adds to the replay file.
    pub(super) fn recorded_bytes(&self) -> usize {
        self.log.as_str().len() + 60 * (self.garbage.len() + self.relief.len())
    }

    pub(super) fn go_plain(&mut self) {
        self.feed = Feed::Plain(VecDeque::new());
    }

    /// Starts the client afresh from our board: enters all unseen garbage, and raises the epoch.
    pub(super) fn snapshot(&mut self, rules: &Rules, events: &mut Vec<Event>) -> Snapshot {
        self.see_garbage_sent_by(Tick::MAX, rules, events);
        self.feed = Feed::Predicting(Prediction { through: self.board.tick(), ..Prediction::default() });
        self.epoch += 1;
        Snapshot { epoch: self.epoch, board: self.board.clone() }
    }

    pub(super) fn undelivered(&self) -> usize {
        match &self.feed {
            Feed::Predicting(prediction) => prediction.undelivered.0.len(),
            Feed::Plain(_) => 0,
        }
    }

    pub(super) fn take_undelivered(&mut self) -> Pieces {
        match &mut self.feed {
            Feed::Predicting(prediction) => std::mem::take(&mut prediction.undelivered),
            Feed::Plain(_) => Pieces::default(),
        }
    }

    pub(super) fn accept_keys(&mut self, keys: Vec<Key>) -> Result<(), Refusal> {
        match &mut self.feed {
            Feed::Predicting(_) => {
                Err(ErrorCode::NotAllowed.because("A predicting seat sends input, not keys."))
            }
            Feed::Plain(waiting) if waiting.len() + keys.len() > MAX_WAITING => Err(ErrorCode::RateLimited
                .because(format!("More than {MAX_WAITING} keys would be waiting for a tick."))),
            Feed::Plain(waiting) => {
                waiting.extend(keys);
                Ok(())
            }
        }
    }

    /// Returns whether the client now needs a snapshot. After a refusal it gets one when it next speaks.
    pub(super) fn accept_input(&mut self, input: Input, room_tick: Tick) -> Result<bool, Refusal> {
        let Feed::Predicting(prediction) = &mut self.feed else {
            return Err(
                ErrorCode::NotAllowed.because("Only a client that said hello with predict sends input.")
            );
        };
        if input.epoch != self.epoch || self.board.ending().is_some() {
            return Ok(false);
        }
        let closed = prediction.through.max(self.board.tick());
        if prediction.diverged || input.log.iter().next().is_some_and(|(tick, _)| tick <= closed) {
            return Ok(true);
        }
        if input.through > room_tick + LEAD_ALLOWANCE || input.log.last_tick() > input.through {
            prediction.diverge();
            let stamp = input.through.max(input.log.last_tick());
            return Err(ErrorCode::BadStamp
                .because(format!("Tick {stamp} has not come; the room is at {room_tick}.")));
        }

        prediction.has_sent_input = true;
        prediction.through = prediction.through.max(input.through);
        prediction.actions.extend(input.log.iter());
        // The hash of a tick that was forced meanwhile cannot be checked any more; the next one covers it.
        prediction
            .hashes
            .extend(input.hashes.into_iter().filter(|&(tick, _)| closed < tick && tick <= input.through));
        if prediction.actions.len().max(prediction.hashes.len()) > MAX_WAITING {
            prediction.diverge();
            return Err(ErrorCode::RateLimited
                .because(format!("More than {MAX_WAITING} actions were waiting for a tick.")));
        }
        self.note_lag(room_tick.saturating_sub(input.through).min(self.allowance), room_tick);
        Ok(false)
    }

    pub(super) fn offer(&mut self, from: Seat, attack: Attack, hole: u8, room_tick: Tick) -> Garbage {
        let garbage =
            Garbage { id: self.garbage.len() as u32 + 1, from, ack: attack.ack, lines: attack.lines, hole };
        self.board.offer(garbage);
        self.garbage.push(garbage);
        self.unseen_since.push_back(room_tick);
        garbage
    }

    pub(super) fn offer_relief(&mut self, from: Seat, lines: u16, room_tick: Tick) -> Relief {
        let relief = Relief::new(from, lines, self.garbage.len() as u32);
        self.board.offer_relief(relief);
        self.relief.push(relief);
        self.unseen_since.push_back(room_tick);
        relief
    }

    /// Whether the next tick can run: it is no later than `most`, and either the seat has closed it or it is
    /// no later than `least`.
    pub(super) fn is_due(&self, least: Tick, most: Tick) -> bool {
        let closed = match &self.feed {
            Feed::Plain(_) => most,
            Feed::Predicting(prediction) => prediction.through.max(least).min(most),
        };
        self.board.ending().is_none() && self.board.tick() < closed
    }

    /// The room's tick at which the board has its next tick to run, if no more input comes.
    pub(super) fn next_due(&self) -> Option<Tick> {
        let next = self.board.ending().is_none().then(|| self.board.tick() + 1)?;
        Some(if self.is_due(0, next) { next } else { next + self.allowance })
    }

    pub(super) fn run_tick(&mut self, rules: &Rules, dealer: &mut Dealer, events: &mut Vec<Event>) {
        let tick = self.board.tick() + 1;
        if !self.predicts() {
            self.see_garbage_sent_by(Tick::MAX, rules, events);
        }
        while let Some(action) = self.next_action(rules, tick) {
            if !self.apply(rules, action, events) && self.board.ending().is_none() {
                self.diverge();
            }
        }
        if tick
            .checked_sub(self.allowance)
            .is_some_and(|overdue| self.see_garbage_sent_by(overdue, rules, events))
        {
            self.diverge();
        }
        self.board.close_tick(rules, events);

        let dealt = dealer.top_up(rules, &mut self.board);
        if let Feed::Predicting(prediction) = &mut self.feed {
            prediction.undelivered.0.extend(dealt.0);
            while let Some((_, hash)) = prediction.hashes.pop_front_if(|(of, _)| *of <= tick) {
                if hash != self.board.hash() {
                    prediction.diverge();
                }
            }
        }
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.board.end(ending, &mut Vec::new());
    }

    pub(super) fn seat_record(&self) -> SeatRecord {
        SeatRecord::new(self.board.handicaps(), self.relief.clone())
    }

    pub(super) fn record(&self) -> BoardRecord {
        BoardRecord {
            handicap: self.board.handicaps().attack,
            digest: BoardRecord::digest(&self.log, &self.board),
            log: self.log.clone(),
            garbage: self.garbage.clone(),
            ticks: self.board.tick(),
            ending: self.board.ending(),
        }
    }

    fn next_action(&mut self, rules: &Rules, tick: Tick) -> Option<Action> {
        match &mut self.feed {
            // What this tick has no room for waits for the next.
            Feed::Plain(keys) => {
                keys.pop_front_if(|key| self.board.admits(rules, Action::Press(*key))).map(Action::Press)
            }
            Feed::Predicting(prediction) => {
                prediction.actions.pop_front_if(|(at, _)| *at <= tick).map(|(_, action)| action)
            }
        }
    }

    fn apply(&mut self, rules: &Rules, action: Action, events: &mut Vec<Event>) -> bool {
        let applied = self.board.apply(rules, action, events);
        if applied {
            self.log.push(self.board.tick() + 1, action);
            self.unseen_since.pop_front_if(|_| action == Action::Seen);
        }
        applied
    }

    /// Returns whether there was any.
    fn see_garbage_sent_by(&mut self, tick: Tick, rules: &Rules, events: &mut Vec<Event>) -> bool {
        let before = self.unseen_since.len();
        while self.unseen_since.front().is_some_and(|&sent| sent <= tick)
            && self.apply(rules, Action::Seen, events)
        {}
        self.unseen_since.len() < before
    }

    fn diverge(&mut self) {
        if let Feed::Predicting(prediction) = &mut self.feed {
            prediction.diverge();
        }
    }

    fn note_lag(&mut self, lag: Tick, room_tick: Tick) {
        if std::mem::replace(&mut self.lag_span, room_tick / LAG_SPAN) != self.lag_span {
            self.least_lag = [None, self.least_lag[0]];
        }
        self.least_lag[0] = Some(self.least_lag[0].map_or(lag, |least| least.min(lag)));
    }
}
