//! Checking that a replay's logs lead to everything that it claims.

use super::{BoardRecord, Lineup, ReadError, Recording, Replay, Round};
use crate::standings::{Progress, Series, Showing, Sides};
use crate::{Attack, Ending, Event, Seat, Stats, Tick, time};

/// The first claim that a replay's logs do not bear out. Rounds count from 1 and seats from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error(transparent)]
    Unfit(#[from] ReadError),
    #[error(
        "seat {}, round {round}: the actions do not lead to the recorded game; \
         the log, the pieces, the garbage or the rules were changed",
        seat.0
    )]
    Game { round: usize, seat: Seat },
    #[error("seat {}, round {round}: garbage {number} is no attack that its sender made", seat.0)]
    Garbage { round: usize, seat: Seat, number: usize },
    #[error("round {0} stops before it is decided")]
    Undecided(usize),
    #[error("seat {}: the file claims \"{field}\": {claimed}, but the actions give {found}", seat.0)]
    Claim { seat: Seat, field: &'static str, claimed: u32, found: u32 },
}

/// Where one board's log led.
struct Outcome {
    stats: Stats,
    ticks: Tick,
    showing: Showing,
    attacks: Vec<Attack>,
}

impl Recording {
    /// Runs every board again, and compares each digest, attack, score, time and place.
    pub fn verify(&self) -> Result<(), Mismatch> {
        self.replay.verify_with(&self.lineup)
    }

    /// Each seat's place in a round, counted from 0, or `None` if it stops before it is decided.
    pub fn round_places(&self, round: usize) -> Option<Vec<u8>> {
        let (sides, records) = (self.sides(), &self.replay.rounds.get(round)?.boards);
        // Only a round that ran into its time limit needs more than the records say.
        let timed_out = self.replay.rules.extras().most_attack_wins
            && records.iter().any(|record| record.ending == Some(Ending::Finished));
        let showings = Seat::each(records).map(|(seat, record)| match timed_out {
            true => self.replay.run(&self.lineup, round, seat).map(|outcome| outcome.showing),
            false => Some(Progress { tick: record.ticks, ended: record.ending.is_some() }.into()),
        });
        sides.round_places(&showings.collect::<Option<Vec<_>>>()?).map(|places| sides.to_seats(&places))
    }
}

impl Replay {
    /// As [`Recording::verify`], for a replay with no lineup.
    pub fn verify(&self) -> Result<(), Mismatch> {
        self.verify_with(&Lineup::default())
    }

    fn verify_with(&self, lineup: &Lineup) -> Result<(), Mismatch> {
        self.check_limits(lineup)?;
        let sides = lineup.sides(self.players.len());
        let mut series = Series::new(sides.count());
        let mut totals: Vec<(Stats, Tick)> = vec![Default::default(); self.players.len()];
        for (number, round) in (1..).zip(&self.rounds) {
            let outcomes = Seat::each(&round.boards)
                .map(|(seat, _)| {
                    self.run(lineup, number - 1, seat).ok_or(Mismatch::Game { round: number, seat })
                })
                .collect::<Result<Vec<_>, _>>()?;
            for ((stats, ticks), outcome) in totals.iter_mut().zip(&outcomes) {
                *stats = stats.plus(&outcome.stats);
                *ticks += outcome.ticks;
            }
            let showings: Vec<_> = outcomes.iter().map(|outcome| outcome.showing).collect();
            series.record(sides.round_places(&showings).ok_or(Mismatch::Undecided(number))?);
            let whole_attacks = self.check_relief(lineup, number, &sides, &outcomes)?;
            check_garbage(number, round, &sides, &outcomes, &whole_attacks)?;
        }

        let last_boards = self.rounds.last().map_or(&[][..], |round| &round.boards);
        let forfeited = sides.all(|seat| last_boards[seat.index()].ending == Some(Ending::Forfeit));
        // Older files put the last round's winner first even in a match that was cut short.
        let older = Some(sides.to_seats(&series.places()))
            .filter(|older| self.players.iter().map(|player| &player.place).eq(older));
        let places = older.unwrap_or_else(|| sides.to_seats(&series.final_places(&forfeited)));
        for (((seat, player), (stats, ticks)), place) in Seat::each(&self.players).zip(totals).zip(places) {
            let claims = [
                ("score", player.score, stats.score),
                ("lines", player.lines, stats.lines),
                ("ms", player.ms, time::millis(ticks)),
                ("place", player.place.into(), place.into()),
            ];
            if let Some((field, claimed, found)) = claims.into_iter().find(|claim| claim.1 != claim.2) {
                return Err(Mismatch::Claim { seat, field, claimed, found });
            }
        }
        Ok(())
    }

    /// `None` unless the board ends as its record says.
    fn run(&self, lineup: &Lineup, round: usize, seat: Seat) -> Option<Outcome> {
        let record = &self.rounds[round].boards[seat.index()];
        let mut rerun = lineup.rerun(self, round, seat);
        let (mut events, mut attacks, mut running) = (Vec::new(), Vec::new(), true);
        while running {
            running = rerun.step(&self.rules, record, &mut events);
            attacks.extend(events.drain(..).filter_map(|event| match event {
                Event::Attacked(attack) => Some(attack),
                _ => None,
            }));
        }
        let board = rerun.board();
        let found = (board.tick(), board.ending(), BoardRecord::digest(&record.log, board));
        (found == (record.ticks, record.ending, record.digest)).then(|| Outcome {
            stats: *board.stats(),
            ticks: board.tick(),
            showing: Showing::of(&self.rules, board),
            attacks,
        })
    }

    /// Relief must come from a team-mate, and no seat may give and send more lines than left its board. Returns for
    /// each seat whether it gave none, so that its attacks arrived whole.
    fn check_relief(
        &self,
        lineup: &Lineup,
        round: usize,
        sides: &Sides,
        outcomes: &[Outcome],
    ) -> Result<Vec<bool>, Mismatch> {
        let mut whole_attacks = vec![true; outcomes.len()];
        let mut delivered = vec![0_u64; outcomes.len()];
        for (seat, record) in Seat::each(&self.rounds[round - 1].boards) {
            for relief in lineup.seat(round - 1, seat).into_iter().flat_map(|seat| &seat.relief) {
                let from_mate = relief.from != seat && sides.are_together(relief.from, seat);
                if !(from_mate && self.rules.extras().team_cancel) {
                    return Err(Mismatch::Game { round, seat });
                }
                whole_attacks[relief.from.index()] = false;
                delivered[relief.from.index()] += u64::from(relief.lines);
            }
            record
                .garbage
                .iter()
                .for_each(|garbage| delivered[garbage.from.index()] += u64::from(garbage.lines));
        }
        for (seat, outcome) in Seat::each(outcomes).filter(|(seat, _)| !whole_attacks[seat.index()]) {
            if delivered[seat.index()] > outcome.attacks.iter().map(|attack| u64::from(attack.lines)).sum() {
                return Err(Mismatch::Game { round, seat });
            }
        }
        Ok(whole_attacks)
    }
}

/// Each piece of garbage must come from a rival, and use up one of their attacks if those arrived whole. The last
/// attacks may have reached no one.
fn check_garbage(
    round_number: usize,
    round: &Round,
    sides: &Sides,
    outcomes: &[Outcome],
    whole_attacks: &[bool],
) -> Result<(), Mismatch> {
    // For each sender: how many of its attacks, by their lines, are still unaccounted for.
    let mut unspent: Vec<Vec<u32>> = vec![Vec::new(); outcomes.len()];
    for (counts, outcome) in unspent.iter_mut().zip(outcomes) {
        for lines in outcome.attacks.iter().map(|attack| usize::from(attack.lines)) {
            counts.resize(counts.len().max(lines + 1), 0);
            counts[lines] += 1;
        }
    }
    for (seat, record) in Seat::each(&round.boards) {
        for (number, garbage) in (1..).zip(&record.garbage) {
            let sender = garbage.from.index();
            let in_turn = outcomes.len() != 2
                || outcomes[sender].attacks.get(number - 1)
                    == Some(&Attack { lines: garbage.lines, ack: garbage.ack });
            let made = match unspent[sender].get_mut(usize::from(garbage.lines)) {
                Some(left @ 1..) => {
                    *left -= 1;
                    true
                }
                _ => !whole_attacks[sender],
            };
            if !(made && in_turn && garbage.id as usize == number) || sides.are_together(garbage.from, seat) {
                return Err(Mismatch::Garbage { round: round_number, seat, number });
            }
        }
    }
    Ok(())
}
