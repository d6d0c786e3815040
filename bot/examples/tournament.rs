//! Plays each level against the one below it in virtual time, then the top level alone, and prints the tables.
//!
//! `cargo run --release -p stackfeud-bot --example tournament [MATCHES [LINES [PRESET]]]`
//!
//! Under modern rules it fails if a level wins under 80% of its matches, or the top level falls short.

use std::error::Error;
use std::time::Instant;

use stackfeud_bot::Level;
use stackfeud_bot::simulation::{self, Duel};
use stackfeud_shared::rules::{LevelUp, Preset};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Rules, Stats};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let matches = args.next().map_or(Ok(100), |text| text.parse())?;
    let lines = args.next().map_or(Ok(10_000), |text| text.parse())?;
    let preset: Preset = serde_json::from_value(args.next().unwrap_or("modern".into()).into())?;

    println!("| level | against | wins | mean length | pieces a second | attack a minute | attack a piece |");
    println!("|---|---|---|---|---|---|---|");
    let mut held = true;
    for pair in Level::ALL.windows(2) {
        held &= 5 * wins(&preset.versus(), pair[1], pair[0], matches) >= 4 * matches;
    }
    held &= endures(&preset.solo().with(|rules| rules.levels.up = LevelUp::Never)?, lines);
    if held || preset != Preset::Modern { Ok(()) } else { Err("a level fell short".into()) }
}

fn wins(rules: &Rules, upper: Level, lower: Level, matches: u64) -> u64 {
    let (mut wins, mut seconds, mut total) = (0, 0.0, Stats::default());
    for seed in 0..matches {
        let seat = (seed % 2) as usize;
        let duel = Duel::play(rules, if seat == 0 { [upper, lower] } else { [lower, upper] }, seed);
        wins += u64::from(duel.winner() == Some(seat));
        seconds += f64::from(duel.boards[seat].tick()) / f64::from(TICKS_PER_SECOND);
        total = total.plus(duel.boards[seat].stats());
    }
    let (pieces, attack) = (f64::from(total.pieces), f64::from(total.attack));
    println!(
        "| {upper} | {lower} | {wins} of {matches} | {:.0} s | {:.2} | {:.0} | {:.2} |",
        seconds / matches as f64,
        pieces / seconds,
        60.0 * attack / seconds,
        attack / pieces,
    );
    wins
}

fn endures(rules: &Rules, lines: u32) -> bool {
    let began = Instant::now();
    let board =
        simulation::solo(rules, Level::TOP, Level::TOP.manner(), 1, |board| board.stats().lines >= lines);
    let stats = board.stats();
    let attack_a_piece = f64::from(stats.attack) / f64::from(stats.pieces);
    println!(
        "\nLevel {} alone: {} lines, {}, {attack_a_piece:.2} attack a piece, {:.2} ms a piece",
        Level::TOP,
        stats.lines,
        if board.ending().is_some() { "topped out" } else { "still standing" },
        began.elapsed().as_secs_f64() * 1000.0 / f64::from(stats.pieces),
    );
    board.ending().is_none() && attack_a_piece >= 0.5
}
