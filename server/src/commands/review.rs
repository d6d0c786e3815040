//! `stackfeud review`: the bot's opinion of each placement in a replay, with no server.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use serde::Serialize;
use stackfeud_coach::{Move, Report, Spot, Verdict};
use stackfeud_shared::Seat;

use super::replay_file::{self, printable};

#[derive(Args)]
pub(super) struct Review {
    /// The replay file, or - for standard input
    file: PathBuf,
    /// Print every placement's verdict as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Reports {
    players: Vec<Report>,
}

impl Review {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let recording = replay_file::open(&self.file)?;
        let name = self.file.display();
        let players = Seat::each(&recording.replay.players)
            .map(|(seat, _)| Ok(stackfeud_coach::Review::new(&recording, seat)?.report()))
            .collect::<anyhow::Result<Vec<_>>>()
            .with_context(|| format!("cannot review {name}"))?;
        if self.json {
            return replay_file::print(&(serde_json::to_string(&Reports { players })? + "\n"));
        }
        let has_rounds = recording.replay.rounds.len() > 1;
        let reports: String = players.iter().map(|report| in_words(report, has_rounds)).collect();
        replay_file::print(&format!("{reports}This is the bot's opinion, from what each player could see.\n"))
    }
}

fn in_words(report: &Report, has_rounds: bool) -> String {
    let name = if report.name.is_empty() { "(deleted player)".into() } else { printable(&report.name) };
    let Some(accuracy) = report.accuracy else { return format!("{name}: no piece to judge\n\n") };
    let count = |verdict| report.moves.iter().filter(|one| one.verdict == verdict).count();
    let counts = Vec::from_iter(Verdict::ALL.iter().map(|&verdict| format!("{verdict} {}", count(verdict))));
    let counts = counts.join(", ");
    let faults = report.moves.iter().filter(|one| one.finesse.is_some()).count();
    let which = if report.cut_short { "the first " } else { "" };
    let mut text = format!("{name}: accuracy {accuracy:.1}% over {which}{} pieces\n", report.moves.len());
    text += &format!("  {counts}; finesse faults {faults}\n");
    for &index in &report.moments {
        if let Move { round, piece, verdict, better: Some(better), reason: Some(reason), .. } =
            report.moves[index]
        {
            let round = if has_rounds { format!("round {round}, ") } else { String::new() };
            text += &format!("  {round}piece {piece}: {verdict}, {reason}. Better: {}\n", place_of(better));
        }
    }
    text + "\n"
}

/// Columns and rows count from 1, at the bottom left.
fn place_of(spot: Spot) -> String {
    let span = |of: fn((i8, i8)) -> i8, word: &str| {
        let numbers = spot.cells.map(|cell| of(cell) + 1);
        match numbers.into_iter().fold((i8::MAX, i8::MIN), |(low, high), n| (low.min(n), high.max(n))) {
            (low, high) if low == high => format!("{word} {low}"),
            (low, high) => format!("{word}s {low}-{high}"),
        }
    };
    format!("{} in {}, {}", spot.kind.letter(), span(|(x, _)| x, "column"), span(|(_, y)| y, "row"))
}
