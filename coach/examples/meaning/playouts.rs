//! Play goes better from the suggestion than from a blunder, by a measure that the review does not use.

use std::ops::Range;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use stackfeud_bot::Level;
use stackfeud_bot::moves::Placement;
use stackfeud_coach::{Decision, Opinion, Verdict};
use stackfeud_shared::rules::Goal;
use stackfeud_shared::{Ending, Mode, Rules};

use crate::table::{Table, covered_cells};

const PIECES: u32 = 100;
/// The player who blunders is level 3, but takes one of its first so many choices now and then.
const SLIP_SHARE: f64 = 0.15;
const SLIP_CHOICES: usize = 20;
/// A play-out's length, and the pieces at its end over which the outcome is summed.
const PLAYED_OUT: usize = 18;
const MEASURED: usize = 12;
const TOPPED_OUT: i64 = -1000;

pub fn run(seeds: Range<u64>) -> bool {
    println!(
        "Play-outs from the suggestion, beside those from a blunder\n{:8} blunders  better   equal   worse",
        ""
    );
    let games = [
        ("versus", Mode::Versus.rules()),
        ("league", Rules::league()),
        ("sprint", Mode::Sprint.rules()),
        ("dig", Mode::Dig.rules()),
    ];
    let mut holds = true;
    for (name, rules) in games {
        let gains: Vec<i64> = seeds.clone().flat_map(|seed| gains(&rules, seed)).collect();
        let [better, equal, worse] = [1, 0, -1].map(|sign| {
            100.0 * gains.iter().filter(|gain| gain.signum() == sign).count() as f64 / gains.len() as f64
        });
        let met = better >= 80.0;
        println!(
            "{name:8} {:8}{better:7.1}%{equal:7.1}%{worse:7.1}%{}",
            gains.len(),
            if met { "" } else { "  missed" }
        );
        holds &= met;
    }
    println!();
    holds
}

/// For each blunder of one game, by how much the suggestion's play-outs were better.
fn gains(rules: &Rules, seed: u64) -> Vec<i64> {
    let (mut table, mut rng, mut gains) =
        (Table::new(rules, seed), ChaCha8Rng::seed_from_u64(seed), Vec::new());
    while let Some(decision) =
        Decision::of(rules, &table.board).filter(|_| table.board.stats().pieces < PIECES)
    {
        let advice = table.advice(Level::ALL[2]);
        let slips = rng.random_bool(SLIP_SHARE);
        let played = advice[if slips { rng.random_range(0..advice.len().min(SLIP_CHOICES)) } else { 0 }];
        if let Some(opinion) = Opinion::of(rules, &decision)
            && opinion.judge(played).is_some_and(|one| one.verdict == Verdict::Blunder)
        {
            let gain =
                |level| play_out(&table, opinion.suggestion(), level) - play_out(&table, played, level);
            gains.push(Level::ALL[3..].iter().copied().map(gain).sum());
        }
        table.place(played);
    }
    gains
}

fn play_out(from: &Table, first: Placement, level: Level) -> i64 {
    let mut table = from.fork();
    table.place(first);
    let outcomes: Vec<i64> = (0..PLAYED_OUT)
        .map(|_| {
            if let Some(&placement) = table.advice(level).first() {
                table.place(placement);
            }
            outcome(&table)
        })
        .collect();
    outcomes[PLAYED_OUT - MEASURED..].iter().sum()
}

/// Lines sent in a match, or lines or garbage cleared against the clock, less the covered cells that are left.
fn outcome(table: &Table) -> i64 {
    let (stats, ending) = (table.board.stats(), table.board.ending());
    let gained = i64::from(match table.rules.goal {
        Goal::Lines(_) => stats.lines,
        Goal::Dig { .. } => stats.dug,
        _ => stats.attack,
    });
    match ending {
        Some(Ending::Finished) => gained,
        _ if !table.is_playing() => TOPPED_OUT,
        _ => gained - i64::from(covered_cells(table.board.field().stack())),
    }
}
