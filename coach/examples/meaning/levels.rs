//! Accuracy rises with each bot level, and random dropping is far below them all.

use std::ops::Range;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use stackfeud_bot::Level;
use stackfeud_bot::simulation::Duel;
use stackfeud_coach::{Decision, Opinion, Review, accuracy};
use stackfeud_shared::replay::{FORMAT, Lineup, Player, Recording, Replay, VERSION};
use stackfeud_shared::rules::Goal;
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Action, Key, Mode, Rules, Seat};

use crate::table::Table;

/// Of each game, only the first so many pieces are reviewed.
const PIECES: usize = 100;
const LONGEST_MATCH_SECONDS: u32 = 200;
/// Random dropping is "far below" by this many points.
const FAR: f64 = 20.0;

pub fn run(seeds: Range<u64>) -> bool {
    println!(
        "Mean accuracy over {} games\n{:8} random  level 1      2      3      4      5",
        seeds.clone().count(),
        ""
    );
    let timed =
        |rules: Rules| rules.with(|sheet| sheet.goal = Goal::Ticks(LONGEST_MATCH_SECONDS * TICKS_PER_SECOND));
    let games = [
        ("versus", timed(Mode::Versus.rules()).unwrap()),
        ("league", timed(Rules::league()).unwrap()),
        ("sprint", Mode::Sprint.rules()),
        ("dig", Mode::Dig.rules()),
    ];
    let (mut holds, mut pieces, mut seconds) = (true, 0usize, 0f64);
    for (name, rules) in games {
        let mean = |of_game: &mut dyn FnMut(u64) -> f64| {
            seeds.clone().map(of_game).sum::<f64>() / seeds.clone().count() as f64
        };
        let random = mean(&mut |seed| random_dropping(&rules, seed));
        let levels = Level::ALL.map(|level| {
            mean(&mut |seed| {
                let (recording, began) = (game(&rules, level, seed), Instant::now());
                let report = Review::new(&recording, Seat(0)).unwrap().report();
                (pieces, seconds) = (pieces + report.moves.len(), seconds + began.elapsed().as_secs_f64());
                report.accuracy.unwrap()
            })
        });
        let rises = levels.is_sorted_by(|lower, higher| lower < higher)
            && levels.iter().all(|&one| random + FAR <= one);
        let figures: String = levels.iter().map(|one| format!("{one:7.1}")).collect();
        println!("{name:8} {random:6.1}  {figures}{}", if rises { "" } else { "  missed" });
        holds &= rises;
    }
    println!("{pieces} pieces, at {:.1} ms each\n", 1000.0 * seconds / pieces as f64);
    holds
}

/// Two bots of one level, with their own pace and slips.
fn game(rules: &Rules, level: Level, seed: u64) -> Recording {
    let mut round = Duel::play(rules, [level; 2], seed).round;
    let board = &mut round.boards[0];
    let last = board.log.iter().filter(|&(_, action)| action == Action::Press(Key::HardDrop)).nth(PIECES - 1);
    board.ticks = last.map_or(board.ticks, |(tick, _)| tick);
    let player = Player { name: String::new(), bot: true, place: 1, score: 0, lines: 0, ms: 0 };
    let replay = Replay {
        format: FORMAT.into(),
        version: VERSION,
        id: String::new(),
        mode: Mode::Versus,
        finished_at: 0,
        players: vec![player; 2],
        rules: rules.clone(),
        rounds: vec![round],
    };
    Recording::new(replay, Lineup::default())
}

fn random_dropping(rules: &Rules, seed: u64) -> f64 {
    let (mut table, mut rng, mut losses) =
        (Table::new(rules, seed), ChaCha8Rng::seed_from_u64(seed), Vec::new());
    while let Some(decision) = Decision::of(rules, &table.board)
        && let Some(&placement) = table.drops().choose(&mut rng)
    {
        let opinion = Opinion::of(rules, &decision).filter(|opinion| !opinion.is_hopeless());
        losses.extend(opinion.and_then(|opinion| opinion.judge(placement)).map(|judgement| judgement.loss));
        table.place(placement);
    }
    accuracy(losses).unwrap()
}
