//! Checking that a replay's logs lead to everything that it claims.

use super::{BoardRecord, ReadError, Replay, Rerun, Round};
use crate::standings::{Progress, Series, round_places};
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
    progress: Progress,
    attacks: Vec<Attack>,
}

impl Replay {
    /// Runs every board again, and compares each digest, attack, score, time and place.
    pub fn verify(&self) -> Result<(), Mismatch> {
        self.check_limits()?;
        let mut series = Series::new(self.players.len());
        let mut totals: Vec<(Stats, Tick)> = vec![Default::default(); self.players.len()];
        for (number, round) in (1..).zip(&self.rounds) {
            let outcomes = Seat::each(&round.boards)
                .map(|(seat, record)| self.run(round, record).ok_or(Mismatch::Game { round: number, seat }))
                .collect::<Result<Vec<_>, _>>()?;
            for ((stats, ticks), outcome) in totals.iter_mut().zip(&outcomes) {
                *stats = stats.plus(&outcome.stats);
                *ticks += outcome.progress.tick;
            }
            let progress: Vec<_> = outcomes.iter().map(|outcome| outcome.progress).collect();
            series.record(round_places(&progress).ok_or(Mismatch::Undecided(number))?);
            check_garbage(number, round, &outcomes)?;
        }

        let last_boards = self.rounds.last().into_iter().flat_map(|round| &round.boards);
        let forfeited: Vec<_> = last_boards.map(|board| board.ending == Some(Ending::Forfeit)).collect();
        // Older files put the last round's winner first even in a match that was cut short.
        let older =
            Some(series.places()).filter(|older| self.players.iter().map(|player| &player.place).eq(older));
        let places = older.unwrap_or_else(|| series.final_places(&forfeited));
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
    fn run(&self, round: &Round, record: &BoardRecord) -> Option<Outcome> {
        let mut rerun = Rerun::new(&self.rules, round, record);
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
            progress: Progress { tick: board.tick(), ended: board.ending().is_some() },
            attacks,
        })
    }
}

/// Each piece of garbage must use up one attack of its sender. The last attacks may have reached no one.
fn check_garbage(round_number: usize, round: &Round, outcomes: &[Outcome]) -> Result<(), Mismatch> {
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
            match unspent[sender].get_mut(usize::from(garbage.lines)) {
                Some(left @ 1..) if in_turn && garbage.from != seat && garbage.id as usize == number => {
                    *left -= 1;
                }
                _ => return Err(Mismatch::Garbage { round: round_number, seat, number }),
            }
        }
    }
    Ok(())
}
