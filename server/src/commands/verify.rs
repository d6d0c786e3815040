//! `stackfeud verify`: runs a replay again, with no server, and prints its result.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use stackfeud_shared::replay::Recording;
use stackfeud_shared::{Course, Handicaps, Seat};

use super::replay_file::{self, printable};
use crate::wording;

#[derive(Args)]
pub(super) struct Verify {
    /// The replay file, or - for standard input
    file: PathBuf,

    /// Print the verdict as one JSON object, whether or not the replay holds
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let verdict = replay_file::open(&self.file);
        let text = match &verdict {
            Ok(recording) if self.json => format!("{}\n", facts(recording)),
            Ok(recording) => report(recording),
            Err(reason) if self.json => {
                format!("{}\n", json!({ "holds": false, "reason": format!("{reason:#}") }))
            }
            Err(_) => String::new(),
        };
        replay_file::print(&text)?;
        verdict.map(drop)
    }
}

fn facts(recording: &Recording) -> Value {
    let replay = &recording.replay;
    let player = |(seat, result): (Seat, _)| {
        let mut player = json!(result);
        player["team"] = json!(recording.lineup.teams.get(seat.index()));
        player["handicaps"] =
            (0..replay.rounds.len()).map(|round| json!(recording.handicaps(round, seat))).collect();
        player
    };
    json!({
        "holds": true,
        "id": replay.id,
        "mode": replay.mode,
        "usual_rules": replay.follows_its_mode(),
        "league": replay.rules.extras().league,
        "rounds": replay.rounds.len(),
        "players": Vec::from_iter(Seat::each(&replay.players).map(player)),
    })
}

fn report(recording: &Recording) -> String {
    let replay = &recording.replay;
    let league = if replay.rules.extras().league { " under league rules" } else { "" };
    let course = Course::with_rules(replay.mode, &replay.rules).unwrap_or(replay.mode.into());
    let mut report = match replay.rounds.len() {
        1 => format!("The replay holds: {course}{league}.\n"),
        rounds => format!("The replay holds: {course}{league}, {rounds} rounds.\n"),
    };
    if !replay.follows_its_mode() {
        report += &format!("Note: it was played under other rules than this release's {}.\n", replay.mode);
    }
    report += "\nplace      score  lines        time  name\n";
    let mut players: Vec<_> = Seat::each(&replay.players).collect();
    players.sort_by_key(|(_, player)| player.place);
    for (seat, player) in players {
        let time = wording::time(player.ms.into());
        let name = if player.name.is_empty() { "(deleted player)".into() } else { printable(&player.name) };
        let mut label = String::from(if player.bot { " (bot)" } else { "" });
        label.extend(recording.lineup.teams.get(seat.index()).map(|team| format!(", team {}", team + 1)));
        label += &handicaps_of(recording, seat);
        report += &format!(
            "{:>5} {:>10} {:>6} {time:>11}  {name}{label}\n",
            player.place, player.score, player.lines
        );
    }
    report
}

/// Those of the last round in which the seat had any.
fn handicaps_of(recording: &Recording, seat: Seat) -> String {
    let rounds =
        Vec::from_iter((0..recording.replay.rounds.len()).map(|round| recording.handicaps(round, seat)));
    let (Some(&last), even) = (rounds.iter().rfind(|round| !round.is_even()), Handicaps::default()) else {
        return String::new();
    };
    let named = [
        (last.attack != even.attack).then(|| format!("attack {}%", last.attack)),
        (last.gravity != even.gravity).then(|| format!("gravity {}%", last.gravity)),
        (last.lock_delay != even.lock_delay).then(|| format!("lock delay +{} ticks", last.lock_delay)),
        (last.garbage != even.garbage).then(|| format!("garbage {}%", last.garbage)),
        (last.rows != even.rows).then(|| format!("{} rows to start with", last.rows)),
    ];
    let when = if rounds.iter().all(|&round| round == last) { "handicaps" } else { "latest handicaps" };
    format!(", {when}: {}", Vec::from_iter(named.into_iter().flatten()).join(", "))
}
