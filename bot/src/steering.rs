//! Steers a bot's pieces: asks where each piece should go, and presses the keys that take it there at a human pace.

use std::collections::VecDeque;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use stackfeud_shared::rules::HardDrop;
use stackfeud_shared::{Board, Key, Piece, Rules, Stack};

use crate::bag::BagCounter;
use crate::moves::{self, Placement};
use crate::search::{Position, Search};

pub(crate) const TICK_MS: f64 = 1000.0 / 60.0;
/// Even a slow player presses the keys for one piece in a burst, after thinking.
const LONGEST_KEY_GAP_MS: f64 = 140.0;
/// The longest that it goes without looking whether gravity has moved the piece.
const LONGEST_GLANCE_MS: f64 = 100.0;
/// How much of its time a piece may take more or less than the average.
const UNEVENNESS: f64 = 0.15;
/// A slip takes one of this many runners-up for the best placement.
const SLIP_CHOICES: usize = 6;

/// How fast and how accurately a bot presses its keys.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    pub(crate) pieces_per_second: f64,
    /// The chance that a piece goes to a worse place than the one advised.
    pub(crate) slips: f64,
    /// Needless shifts make up any shortfall from this average.
    pub(crate) keys_per_piece: f64,
}

impl Manner {
    /// Without mistakes, at a pace that is kept within 0.1 to 6 pieces a second.
    pub fn at(pieces_per_second: f64) -> Manner {
        Manner { pieces_per_second: 1.0, slips: 0.0, keys_per_piece: 0.0 }.paced(pieces_per_second)
    }

    /// The same manner at another pace.
    #[must_use]
    pub fn paced(self, pieces_per_second: f64) -> Manner {
        let pace = if pieces_per_second.is_nan() { 1.0 } else { pieces_per_second.clamp(0.1, 6.0) };
        Manner { pieces_per_second: pace, ..self }
    }

    fn period_ms(&self) -> f64 {
        1000.0 / self.pieces_per_second
    }
}

/// A request for advice. Only the answer to the latest is heeded.
#[derive(Clone, Debug)]
pub struct Question {
    pub number: u64,
    pub rules: Rules,
    pub position: Position,
}

pub(crate) enum Step {
    Ask(Box<Question>),
    Press(Key),
}

pub(crate) struct Steering {
    manner: Manner,
    rng: ChaCha8Rng,
    asked: u64,
    /// When the last piece was due, had the pace been perfectly even.
    beat: f64,
    keys_owed: f64,
    /// When gravity was last seen to move a piece. The sooner it comes again, the closer it is watched.
    fell_at: f64,
    task: Option<Task>,
    bag: BagCounter,
}

/// The placing of one piece.
struct Task {
    /// The pieces locked before it, and the stack that the advice is for.
    pieces: u32,
    stack: Stack,
    /// When to lock.
    due: f64,
    /// Best first. The front one is being played.
    advice: Option<VecDeque<Placement>>,
    route: Option<VecDeque<Key>>,
    /// Where the piece was when the route was last checked.
    checked_from: Option<Piece>,
    key_gap: f64,
    last_key_at: f64,
    /// The piece's lowest row when it was last steered; `None` straight after a key.
    row: Option<i8>,
    wake_at: f64,
}

impl Steering {
    pub(crate) fn new(manner: Manner, seed: u64) -> Steering {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Steering {
            manner,
            rng,
            asked: 0,
            beat: f64::NEG_INFINITY,
            keys_owed: 0.0,
            fell_at: f64::NEG_INFINITY,
            task: None,
            bag: BagCounter::default(),
        }
    }

    /// Forgets the piece in hand, and the beat: between rounds, and in a pause.
    pub(crate) fn rest(&mut self) {
        (self.task, self.beat, self.keys_owed) = (None, f64::NEG_INFINITY, 0.0);
    }

    /// When [`poll`](Self::poll) may next have something, short of advice arriving.
    pub(crate) fn wake_at(&self) -> Option<f64> {
        self.task.as_ref().map(|task| task.wake_at)
    }

    pub(crate) fn advise(&mut self, question: u64, mut advice: Vec<Placement>) {
        let Some(task) = self.task.as_mut().filter(|_| question == self.asked) else { return };
        if advice.len() > 1 && self.rng.random_bool(self.manner.slips) {
            let runner_up = self.rng.random_range(1..advice.len().min(1 + SLIP_CHOICES));
            advice.swap(0, runner_up);
        }
        task.advice = Some(advice.into());
    }

    /// Call until it gives `None`, and apply each key to `board` before the next call.
    pub(crate) fn poll(&mut self, rules: &Rules, board: &Board, now: f64) -> Option<Step> {
        let Some(piece) = board.piece() else {
            self.task = None;
            return None;
        };
        let (pieces, stack) = (board.stats().pieces, board.field().stack());
        let Some(task) = self.task.as_mut().filter(|task| task.pieces == pieces && task.stack == *stack)
        else {
            return self.ask(rules, board, now);
        };
        let fell = piece.bottom() < *task.row.get_or_insert(piece.bottom());
        if fell && task.checked_from != Some(piece) {
            self.fell_at = now;
        }
        task.wake_at = now + (now - self.fell_at).clamp(TICK_MS, LONGEST_GLANCE_MS);
        task.advice.as_ref()?;

        let key = task.next_key(rules, board, piece, self.keys_owed, self.manner.period_ms())?;
        let keys_left = task.route.as_ref().map_or(0, VecDeque::len) + usize::from(key == Key::Hold);
        // Gravity does not wait for the beat, so a falling piece is steered as fast as it falls.
        let hurried = keys_left > 0 && key != Key::SonicDrop && (fell || stack.rests(piece));
        let on_the_beat =
            (task.due - keys_left as f64 * task.key_gap).max(task.last_key_at + task.key_gap / 2.0);
        let at = if hurried { on_the_beat.min(task.last_key_at + TICK_MS) } else { on_the_beat };
        if now < at {
            task.wake_at = task.wake_at.min(at);
            return None;
        }
        task.route.as_mut().and_then(VecDeque::pop_front);
        (task.last_key_at, task.row, task.checked_from) = (now, None, None);
        self.keys_owed -= 1.0;
        Some(Step::Press(key))
    }

    fn ask(&mut self, rules: &Rules, board: &Board, now: f64) -> Option<Step> {
        let position =
            Position { bag: self.bag.left_after_previews(rules, board), ..Position::of(rules, board)? };
        let pieces = board.stats().pieces;
        let due = match self.task.take().filter(|task| task.pieces == pieces) {
            Some(same_piece) => same_piece.due,
            None => self.next_due(now),
        };
        self.task = Some(Task {
            pieces,
            stack: *board.field().stack(),
            due,
            advice: None,
            route: None,
            checked_from: None,
            key_gap: LONGEST_KEY_GAP_MS.min(self.manner.period_ms() / 6.0),
            last_key_at: now,
            row: Some(position.piece.bottom()),
            wake_at: now,
        });
        self.asked += 1;
        Some(Step::Ask(Box::new(Question { number: self.asked, rules: rules.clone(), position })))
    }

    /// Keeps to the average pace, but makes up for lost time only a little at once.
    fn next_due(&mut self, now: f64) -> f64 {
        let period = self.manner.period_ms();
        let last = if self.beat.is_finite() { self.beat } else { now };
        self.beat = (last + period).clamp(now + 0.7 * period, now + 1.3 * period);
        self.keys_owed = self.keys_owed.clamp(-8.0, 8.0) + self.manner.keys_per_piece;
        self.beat + period * self.rng.random_range(-UNEVENNESS..UNEVENNESS)
    }
}

impl Task {
    /// The next key towards the best advised placement that can still be reached.
    fn next_key(
        &mut self,
        rules: &Rules,
        board: &Board,
        piece: Piece,
        keys_owed: f64,
        period: f64,
    ) -> Option<Key> {
        let advice = self.advice.as_mut()?;
        let mut improvised = false;
        loop {
            let Some(&target) = advice.front() else {
                if std::mem::replace(&mut improvised, true) {
                    return locking_key(rules, board, piece);
                }
                *advice = Search::GLANCE.run(rules, &Position::of(rules, board)?).into();
                continue;
            };
            if target.piece.kind != piece.kind && rules.hold && !board.hold_used() {
                return Some(Key::Hold);
            }
            let leads_there = |keys: &mut VecDeque<Key>| {
                if keys.front() == Some(&Key::SonicDrop) && self.stack.rests(piece) {
                    keys.pop_front();
                }
                moves::follows(rules, &self.stack, piece, keys.make_contiguous(), target)
            };
            let first_try = self.route.is_none();
            let unmoved = self.checked_from.replace(piece) == Some(piece);
            if !self.route.as_mut().is_some_and(|keys| unmoved || leads_there(keys)) {
                self.route = moves::route(rules, &self.stack, piece, target).map(VecDeque::from);
            }
            let Some(route) = &mut self.route else {
                advice.pop_front();
                continue;
            };
            if first_try {
                while (route.len() + 2) as f64 <= keys_owed {
                    route.push_front(Key::Right);
                    route.push_front(Key::Left);
                }
                self.key_gap = LONGEST_KEY_GAP_MS.min(period / (route.len() + 2) as f64);
            }
            return route.front().copied().or_else(|| locking_key(rules, board, piece));
        }
    }
}

/// `None` where only gravity can lock the piece, and it already rests.
fn locking_key(rules: &Rules, board: &Board, piece: Piece) -> Option<Key> {
    if board.locks(rules, Key::HardDrop) {
        Some(Key::HardDrop)
    } else if board.field().stack().rests(piece) {
        None
    } else if rules.hard_drop == HardDrop::AsSoftDrop {
        Some(Key::SonicDrop)
    } else {
        Some(Key::HardDrop)
    }
}
