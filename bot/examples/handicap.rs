//! Plays a weaker level against a stronger under auto handicap, in virtual time, and prints how often it wins.
//!
//! `cargo run --release -p stackfeud-bot --example handicap [ROUNDS [WEAKER [STRONGER]]]`
//!
//! It fails unless the weaker wins 35 to 65% of the rounds after the first twenty.

use std::error::Error;

use stackfeud_bot::simulation::with_auto_handicap;
use stackfeud_shared::{Handicaps, Mode, Rules};

const SETTLING_ROUNDS: usize = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let rounds: usize = args.next().map_or(Ok(80), |text| text.parse())?;
    let levels = [args.next().unwrap_or("2".into()).parse()?, args.next().unwrap_or("4".into()).parse()?];
    let attack_alone: fn(Handicaps) -> Handicaps = |all| Handicaps::of_attack(all.attack);

    println!("| rules | handicaps | first win | wins after {SETTLING_ROUNDS} rounds | at the end |");
    println!("|---|---|---|---|---|");
    let mut held = true;
    for (name, rules) in [("modern", Mode::Versus.rules()), ("league", Rules::league())] {
        for (used, limit) in [("attack alone", attack_alone), ("all", |all| all)] {
            let played: Vec<_> =
                with_auto_handicap(&rules, levels, limit, 0).take(SETTLING_ROUNDS + rounds).collect();
            let first = played.iter().position(|(_, winner)| *winner == Some(0));
            let first = first.map_or("never".into(), |at| format!("round {}", at + 1));
            let wins = played[SETTLING_ROUNDS..].iter().filter(|(_, winner)| *winner == Some(0)).count();
            println!("| {name} | {used} | {first} | {wins} of {rounds} | {:?} |", played[played.len() - 1].0);
            held &= used != "all" || (35 * rounds..=65 * rounds).contains(&(100 * wins));
        }
    }
    if held { Ok(()) } else { Err("auto handicap did not even the match".into()) }
}
