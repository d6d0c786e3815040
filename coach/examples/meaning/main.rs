//! Measures whether the review's verdicts mean something, and exits with 1 if one of its targets is missed.
//!
//! `cargo run --release --example meaning -- [GAMES [FIRST_SEED [PART]]]`. Seeds below 1000 were used for tuning.

mod levels;
mod planted;
mod playouts;
mod table;

use std::process::ExitCode;

/// Prints its figures, and says whether they meet their targets.
type Part = fn(std::ops::Range<u64>) -> bool;

const PARTS: [(&str, Part); 3] =
    [("levels", levels::run), ("planted", planted::run), ("playouts", playouts::run)];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize, default| arguments.get(index).map_or(Ok(default), |text| text.parse::<u64>());
    let parts: Vec<_> =
        PARTS.iter().filter(|(name, _)| arguments.get(2).is_none_or(|part| part == name)).collect();
    let (Ok(games @ 1..), Ok(first), false) = (number(0, 10), number(1, 1000), parts.is_empty()) else {
        eprintln!("usage: meaning [GAMES [FIRST_SEED [levels|planted|playouts]]]");
        return ExitCode::from(2);
    };
    let missed: Vec<_> =
        parts.iter().filter(|(_, run)| !run(first..first + games)).map(|(name, _)| *name).collect();
    if missed.is_empty() {
        return ExitCode::SUCCESS;
    }
    println!("Targets missed in: {}.", missed.join(", "));
    ExitCode::FAILURE
}
