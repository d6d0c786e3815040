//! Entering, checking in, leaving and seeding.

use std::cmp::Reverse;

use super::{Phase, Tournament};
use crate::change::{Change, Status};
use crate::matches::EntrantId;
use crate::plan::{Plan, Seeding};
use crate::record::{Format, Seed};
use crate::refusal::Refusal;

const MAX_BOTS: usize = 64;
/// Counting those who have left again.
const MAX_ENTRIES: usize = 4000;

impl Tournament {
    /// Enters a player who has not entered before. Their `rating` matters only in an arena that is running.
    pub fn enter_new(&mut self, rating: i32, now: i64) -> Result<EntrantId, Refusal> {
        self.add(false, rating, now)
    }

    pub fn enter_bot(&mut self, rating: i32, now: i64) -> Result<EntrantId, Refusal> {
        if self.entrants.iter().filter(|entrant| entrant.bot && entrant.status == Status::Entered).count()
            >= MAX_BOTS
        {
            return Err(Refusal::Full(MAX_BOTS, "bots"));
        }
        self.add(true, rating, now)
    }

    /// Checks an entrant in if it is time for that, and takes back their withdrawal.
    pub fn enter_again(&mut self, entrant: EntrantId, rating: i32, now: i64) -> Result<(), Refusal> {
        if self.status(entrant) == Status::Removed {
            return Err(Refusal::Removed);
        }
        self.readmit(entrant, rating, now)?;
        if self.is_checking_in(now) && !self.entrants[entrant.index()].checked_in {
            self.push(Change::CheckedIn(entrant));
        }
        Ok(())
    }

    /// Takes back a withdrawal or a removal.
    pub fn readmit(&mut self, entrant: EntrantId, rating: i32, now: i64) -> Result<(), Refusal> {
        let has_place = match self.phase() {
            Phase::Open => self.status(entrant) == Status::Entered,
            Phase::Running | Phase::Finished => self.record.seed_of(entrant).is_some(),
        };
        if has_place && self.status(entrant) == Status::Entered {
            return Ok(());
        }
        self.check_entry(now)?;
        if !has_place {
            self.check_room()?;
        }
        if self.status(entrant) != Status::Entered {
            self.check_may_return(entrant)?;
            self.push(Change::Became(entrant, Status::Entered));
        }
        if !has_place && self.phase() == Phase::Running {
            self.push(Change::Joined(Seed { entrant, rating }));
        }
        self.refresh();
        Ok(())
    }

    /// They lose each match that is left as soon as its other player is known. In an arena they only take a break.
    pub fn withdraw(&mut self, entrant: EntrantId, now: i64) -> Result<(), Refusal> {
        self.leave(entrant, Status::Withdrawn, now)
    }

    /// As `withdraw`, but they cannot come back by themselves.
    pub fn remove(&mut self, entrant: EntrantId, now: i64) -> Result<(), Refusal> {
        self.leave(entrant, Status::Removed, now)
    }

    pub fn seed_by_hand(&mut self, order: Vec<EntrantId>) -> Result<(), Refusal> {
        self.require(Phase::Open)?;
        let mut named = vec![false; self.entrants.len()];
        for entrant in &order {
            if std::mem::replace(named.get_mut(entrant.index()).ok_or(Refusal::NoSuchEntrant)?, true) {
                return Err(Refusal::BadPlan("players: one of them is there twice".into()));
            }
        }
        self.check_controls_left()?;
        self.set_plan(Plan { seeding: Seeding::Manual, ..self.plan.clone() })?;
        if order != self.order {
            self.push(Change::Ordered(order));
        }
        Ok(())
    }

    /// Those who take part, in order of seed. Before the start that is provisional, and random seeds are not drawn yet.
    pub fn field(&self, rating: impl Fn(EntrantId) -> i32) -> Vec<Seed> {
        if self.started_at.is_some() {
            return self.record.seeds.clone();
        }
        let mut field: Vec<_> =
            self.entered().map(|entrant| Seed { entrant, rating: rating(entrant) }).collect();
        let by_hand = if self.plan.seeding == Seeding::Manual { &self.order[..] } else { &[] };
        if self.plan.seeding != Seeding::Random {
            field.sort_by_cached_key(|seed| {
                let chosen = by_hand.iter().position(|&entrant| entrant == seed.entrant);
                (chosen.unwrap_or(usize::MAX), Reverse(seed.rating))
            });
        }
        field
    }

    pub fn field_size(&self) -> usize {
        if self.started_at.is_some() { self.record.seeds.len() } else { self.entered().count() }
    }

    pub(super) fn is_checking_in(&self, now: i64) -> bool {
        self.phase() == Phase::Open && self.plan.check_in_at().is_some_and(|at| at <= now)
    }

    fn entered(&self) -> impl Iterator<Item = EntrantId> {
        (0..self.entrants.len() as u16)
            .map(EntrantId)
            .filter(|&entrant| self.status(entrant) == Status::Entered)
    }

    fn add(&mut self, bot: bool, rating: i32, now: i64) -> Result<EntrantId, Refusal> {
        self.check_entry(now)?;
        self.check_room()?;
        if self.entrants.len() >= MAX_ENTRIES {
            return Err(Refusal::Full(MAX_ENTRIES, "entries, counting those who have left"));
        }
        let entrant = EntrantId(self.entrants.len() as u16);
        self.push(Change::Entered { bot });
        self.enter_again(entrant, rating, now).map(|()| entrant)
    }

    fn check_entry(&self, now: i64) -> Result<(), Refusal> {
        match self.plan.format {
            Format::Arena
                if self.phase() == Phase::Finished || self.ends_at().is_some_and(|at| at <= now) =>
            {
                Err(Refusal::NotRunning)
            }
            Format::Arena => Ok(()),
            _ => self.require(Phase::Open),
        }
    }

    fn check_room(&self) -> Result<(), Refusal> {
        let most = self.plan.format.max_entrants();
        if self.field_size() < most { Ok(()) } else { Err(Refusal::Full(most, "entrants")) }
    }

    fn leave(&mut self, entrant: EntrantId, status: Status, now: i64) -> Result<(), Refusal> {
        if self.phase() == Phase::Finished {
            return Err(Refusal::NotRunning);
        }
        if ![status, Status::Removed].contains(&self.status(entrant)) {
            self.push(Change::Became(entrant, status));
            self.settle(now);
        }
        Ok(())
    }
}
