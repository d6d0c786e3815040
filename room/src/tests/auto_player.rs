//! A scripted player for a predicting client. It goes by its own board's ticks.

use std::collections::VecDeque;

use rand::rngs::ChaCha12Rng;
use rand::{RngExt, SeedableRng};
use stackfeud_bot::{Level, Position, moves};
use stackfeud_client::{Phase, Session};
use stackfeud_shared::{Board, Key, Rules, Tick};

/// Ticks on the floor before a late slide: two short of the lock.
const LATE: Tick = 28;

pub struct AutoPlayer {
    /// Ticks for a piece. `None` drops each where it spawns, at once.
    pace: Option<Tick>,
    /// One piece in this many rests until it has nearly locked, and then slides.
    late_one_in: Option<u32>,
    rng: ChaCha12Rng,
    plan: VecDeque<(Tick, Key)>,
    /// The pieces locked when the plan was made.
    planned_at: u32,
}

impl AutoPlayer {
    pub fn steady(ticks_a_piece: Tick) -> AutoPlayer {
        AutoPlayer { pace: Some(ticks_a_piece), ..AutoPlayer::reckless() }
    }

    /// A little over four pieces a second, late slides included.
    pub fn fast_with_late_slides(seed: u64) -> AutoPlayer {
        AutoPlayer { late_one_in: Some(12), rng: ChaCha12Rng::seed_from_u64(seed), ..AutoPlayer::steady(11) }
    }

    pub fn reckless() -> AutoPlayer {
        AutoPlayer {
            pace: None,
            late_one_in: None,
            rng: ChaCha12Rng::seed_from_u64(0),
            plan: VecDeque::new(),
            planned_at: 0,
        }
    }

    /// For when a snapshot has replaced the board.
    pub fn forget(&mut self) {
        self.plan.clear();
    }

    pub fn play(&mut self, session: &mut Session, now: f64) {
        let (Phase::Playing, Some(rules), Some(board)) = (session.phase(), session.rules(), session.board())
        else {
            return;
        };
        if self.plan.is_empty() || self.planned_at != board.stats().pieces {
            self.planned_at = board.stats().pieces;
            self.plan = self.make_plan(rules, board).unwrap_or_default();
        }
        let tick = board.tick();
        while let Some((_, key)) = self.plan.pop_front_if(|(due, _)| *due <= tick) {
            session.tap(key, now);
        }
    }

    fn make_plan(&mut self, rules: &Rules, board: &Board) -> Option<VecDeque<(Tick, Key)>> {
        let (start, stack) = (board.tick(), board.field().stack());
        let Some(pace) = self.pace else { return Some([(start / 10 * 10 + 10, Key::HardDrop)].into()) };
        let target = *Level::ALL[2].search().run(rules, &Position::of(rules, board)?).first()?;
        let holds = target.piece.kind != board.piece()?.kind;
        let from = if holds { moves::spawned(rules, stack, target.piece.kind)? } else { board.piece()? };
        let keys = holds.then_some(Key::Hold).into_iter().chain(moves::route(rules, stack, from, target)?);

        let mut plan: VecDeque<_> = keys.zip(1..).map(|(key, step)| (start + step.min(pace), key)).collect();
        let mut drop_at = start + pace;
        if self.late_one_in.is_some_and(|n| self.rng.random_ratio(1, n)) {
            plan.push_back((drop_at, Key::SonicDrop));
            drop_at += LATE;
            let slides = [(-1, [Key::Left, Key::Right]), (1, [Key::Right, Key::Left])];
            let slide = slides.into_iter().find(|&(dx, _)| stack.shifted(target.piece, dx, 0).is_some());
            plan.extend(slide.into_iter().flat_map(|(_, keys)| keys).map(|key| (drop_at, key)));
        }
        plan.push_back((drop_at, Key::HardDrop));
        Some(plan)
    }
}
