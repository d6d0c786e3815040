//! Whole tournaments, played out without rooms.

mod organising;
mod pairings;
mod properties;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use stackfeud_tournament::{Attempt, EntrantId, Format, MatchId, Plan, Played, Tournament};

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

fn plan(format: Format, change: impl FnOnce(&mut Plan)) -> Plan {
    let mut plan = Plan::new("Cup", format);
    change(&mut plan);
    plan
}

fn entered(plan: Plan, entrants: u16) -> Tournament {
    let mut tournament = Tournament::new(plan);
    (0..entrants).for_each(|_| _ = tournament.enter_new(1500, 0).unwrap());
    tournament
}

/// Entrant 0 is the best seed, and so on.
fn started_with(plan: Plan, entrants: u16) -> Tournament {
    let mut tournament = entered(plan, entrants);
    tournament.start(|_| 1500, 1, 0).unwrap();
    tournament
}

fn started(format: Format, entrants: u16) -> Tournament {
    started_with(Plan::new("Cup", format), entrants)
}

fn id(text: &str) -> MatchId {
    text.parse().unwrap()
}

fn due(tournament: &Tournament) -> Vec<[u16; 2]> {
    tournament.due().map(|(_, game)| game.pair().unwrap().map(|player| player.0)).collect()
}

fn attempt(tournament: &Tournament, name: &str) -> Attempt {
    tournament.due().find(|(attempt, _)| attempt.id == id(name)).unwrap().0
}

fn played(winner: Option<usize>) -> Played {
    let score = [0, 1].map(|side| u8::from(winner == Some(side)));
    Played::new(winner, score, "game".into(), 0)
}

/// The entrant wins the match that they have due.
fn win(tournament: &mut Tournament, winner: u16) {
    let side = |(attempt, game): (Attempt, &stackfeud_tournament::Match)| {
        Some((attempt, game.players.iter().position(|&player| player == Some(EntrantId(winner)))?))
    };
    let (attempt, side) = tournament.due().find_map(side).unwrap();
    assert!(tournament.report(attempt, &played(Some(side)), 0));
}

/// The better seed wins each match that is left.
fn play_out(tournament: &mut Tournament) {
    while let Some(&[one, other]) = due(tournament).first() {
        win(tournament, one.min(other));
    }
}

/// Entrants with their places, the best first.
fn places(tournament: &Tournament) -> Vec<(u16, u16)> {
    tournament.bracket().standings.iter().filter_map(|row| Some((row.entrant.0, row.place?))).collect()
}
