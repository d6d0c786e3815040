//! Starting, pausing and finishing, and all that follows from a change by itself.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::{Phase, Tournament};
use crate::change::{Change, EarlyEnd, Status};
use crate::formats::{arena, swiss};
use crate::matches::{Ending, EntrantId, MatchId, Outcome, Section};
use crate::plan::{self, Plan, PlanChange, Seeding};
use crate::record::Format;
use crate::refusal::Refusal;

impl Tournament {
    pub fn change_plan(&mut self, change: PlanChange, now: i64) -> Result<(), Refusal> {
        self.set_plan(self.plan.changed(change, now)?)
    }

    /// After the start, only the name, the listing and the time to turn up can change.
    pub fn set_plan(&mut self, plan: Plan) -> Result<(), Refusal> {
        if !plan.plays_like(&self.plan) {
            self.require(Phase::Open)?;
        }
        if self.field_size() > plan.format.max_entrants() {
            return Err(Refusal::Full(plan.format.max_entrants(), "entrants"));
        }
        if plan != self.plan {
            self.check_controls_left()?;
            self.push(Change::Planned(Box::new(plan)));
        }
        Ok(())
    }

    /// Once check-in has opened, those who have not checked in are left out. `seed` draws random seeding.
    pub fn start(&mut self, rating: impl Fn(EntrantId) -> i32, seed: u64, now: i64) -> Result<(), Refusal> {
        self.require(Phase::Open)?;
        let mut seeds = self.field(rating);
        seeds.retain(|seed| !self.is_checking_in(now) || self.entrants[seed.entrant.index()].checked_in);
        if seeds.len() < 2 && self.plan.format != Format::Arena {
            return Err(Refusal::TooFewEntrants);
        }
        if self.plan.seeding == Seeding::Random {
            seeds.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        self.push(Change::Started { at: now, seeds });
        self.settle(now);
        Ok(())
    }

    /// A pause lapses after `minutes`, so that an organiser who has gone blocks nothing.
    pub fn pause(&mut self, minutes: u32, now: i64) -> Result<(), Refusal> {
        self.require(Phase::Running)?;
        plan::check("minutes", minutes, 1..=240)?;
        self.check_controls_left()?;
        self.push(Change::Paused { until: Some(now + i64::from(minutes) * 60_000) });
        Ok(())
    }

    pub fn resume(&mut self) {
        if self.paused_until.is_some() {
            self.push(Change::Paused { until: None });
        }
    }

    /// Ends it as it stands.
    pub fn stop(&mut self, now: i64) -> Result<(), Refusal> {
        self.require(Phase::Running)?;
        self.finish(Some(EarlyEnd::Stopped), now);
        Ok(())
    }

    /// When [`pass_time`](Self::pass_time) next has something to do.
    pub fn next_deadline(&self) -> Option<i64> {
        match self.phase() {
            Phase::Open => self.plan.starts_at,
            Phase::Running => self.paused_until.into_iter().chain(self.ends_at()).min(),
            Phase::Finished => None,
        }
    }

    /// Starts at the set time, ends a pause that has lapsed, and closes an arena. `seed` draws random seeding.
    pub fn pass_time(&mut self, rating: impl Fn(EntrantId) -> i32, seed: u64, now: i64) {
        let has_come = |time: Option<i64>| time.is_some_and(|at| at <= now);
        if self.phase() == Phase::Open
            && has_come(self.plan.starts_at)
            && self.start(rating, seed, now).is_err()
        {
            self.finish(Some(EarlyEnd::TooFew), now);
        }
        if has_come(self.paused_until) {
            self.resume();
        }
        if self.phase() == Phase::Running && has_come(self.ends_at()) {
            self.finish(None, now);
        }
    }

    /// Whom to pair now in an arena. Only those who are `connected` count, and bots.
    pub fn arena_pairs(&self, connected: impl Fn(EntrantId) -> bool, now: i64) -> Vec<[EntrantId; 2]> {
        if !self.is_pairing(now) {
            return Vec::new();
        }
        let (mut last, mut ratings) = (self.record.by_entrant(None), self.record.by_entrant(0));
        for (id, &[one, other]) in &self.record.pairings {
            (last[one.index()], last[other.index()]) = (Some((id.slot, other)), Some((id.slot, one)));
        }
        self.record.seeds.iter().for_each(|seed| ratings[seed.entrant.index()] = seed.rating);
        let describe = |(rank, entrant): (usize, EntrantId)| {
            let at = entrant.index();
            arena::Waiting { entrant, rank, rating: ratings[at], bot: self.entrants[at].bot, last: last[at] }
        };
        let ranked = self.bracket.standings.iter().map(|standing| standing.entrant).enumerate().map(describe);
        let mut active: Vec<_> = ranked
            .filter(|player| self.status(player.entrant) == Status::Entered)
            .filter(|player| player.bot || connected(player.entrant))
            .collect();
        let rematches = active.len() == 2;
        active.retain(|player| self.is_free(player.entrant));
        arena::pair(&active, self.bracket.standings.len(), rematches)
    }

    /// Makes matches of those [`arena_pairs`](Self::arena_pairs) whose players are still free.
    pub fn pair(&mut self, pairs: &[[EntrantId; 2]], now: i64) {
        for &pair in pairs {
            if self.is_pairing(now) && pair.iter().all(|&player| self.is_free(player)) {
                let id = MatchId { section: Section::Arena, round: 1, slot: self.matches_paired };
                self.push(Change::Paired(id, pair));
            }
        }
        self.refresh();
    }

    /// Enters the walkovers of those who have left, and then pairs the next round or finishes.
    pub(super) fn settle(&mut self, now: i64) {
        self.refresh();
        while self.phase() == Phase::Running && self.enter_walkovers() {
            self.refresh();
        }
        if self.phase() != Phase::Running || self.plan.format == Format::Arena || !self.bracket.is_decided() {
            return;
        }
        if self.plan.format == Format::Swiss && Some(self.record.rounds_paired()) < self.rounds() {
            self.pair_swiss_round(now);
        } else {
            self.finish(None, now);
        }
    }

    /// Who goes on from a match that neither player won. Only a knockout needs someone to.
    pub(super) fn default_winner(&self, players: [EntrantId; 2]) -> Option<EntrantId> {
        let better_seed = players.into_iter().min_by_key(|&player| self.record.seed_of(player));
        better_seed.filter(|_| self.plan.format.is_knockout())
    }

    fn is_pairing(&self, now: i64) -> bool {
        self.phase() == Phase::Running
            && self.paused_until.is_none()
            && self.ends_at().is_some_and(|at| now < at)
    }

    fn is_free(&self, entrant: EntrantId) -> bool {
        self.status(entrant) == Status::Entered && self.bracket.next_of(entrant).is_none()
    }

    /// Returns whether there were any.
    fn enter_walkovers(&mut self) -> bool {
        let has_left = |player| match self.status(player) {
            Status::Entered => false,
            // A break begins after the match that is under way.
            Status::Withdrawn => self.plan.format != Format::Arena,
            Status::Removed => true,
        };
        let mut walkovers = Vec::new();
        for game in self.bracket.matches.iter().filter(|game| game.outcome.is_none()) {
            if let Some(players) = game.pair().filter(|pair| pair.iter().copied().any(has_left)) {
                let winner = players.into_iter().find(|&player| !has_left(player));
                let winner = winner.or_else(|| self.default_winner(players));
                walkovers
                    .push(Change::Decided(game.id, Outcome::unplayed(players, winner, Ending::Withdrawal)));
            }
        }
        let any = !walkovers.is_empty();
        walkovers.into_iter().for_each(|change| self.push(change));
        any
    }

    fn pair_swiss_round(&mut self, now: i64) {
        let mut half_points = self.record.by_entrant(0);
        self.bracket
            .standings
            .iter()
            .for_each(|row| half_points[row.entrant.index()] = (row.points * 2.0) as i32);
        let field: Vec<_> = (self.record.seeds.iter())
            .filter(|seed| self.status(seed.entrant) == Status::Entered)
            .map(|seed| (seed.entrant, half_points[seed.entrant.index()]))
            .collect();
        if field.len() < 2 {
            return self.finish(Some(EarlyEnd::TooFew), now);
        }
        let Some(swiss::Round { pairs, bye }) = swiss::pair(&self.record, field) else {
            return self.finish(Some(EarlyEnd::NoFreshPairs), now);
        };
        let round = self.record.rounds_paired() + 1;
        for (slot, pair) in (0..).zip(pairs) {
            self.push(Change::Paired(MatchId { section: Section::Rounds, round, slot }, pair));
        }
        if let Some(entrant) = bye {
            self.push(Change::Bye { round, entrant });
        }
        self.refresh();
    }

    /// An arena's unfinished games do not count.
    fn finish(&mut self, early: Option<EarlyEnd>, now: i64) {
        let unfinished =
            self.bracket.matches.iter().filter(|game| game.due && game.id.section == Section::Arena);
        for id in unfinished.map(|game| game.id).collect::<Vec<_>>() {
            self.push(Change::Cancelled(id));
        }
        self.push(Change::Finished { at: now, early });
        self.refresh();
    }
}
