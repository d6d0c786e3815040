//! Makes the puzzles from games of the built-in bots, and prints them as `static/data/puzzles.json`.
//!
//! A position becomes a puzzle if the search finds a solution, proves that none is shorter, and finds that most
//! first moves lose. The games are seeded, so the same sources print the same file.

use std::collections::BTreeSet;

use serde::Serialize;
use stackfeud_bot::simulation::solo;
use stackfeud_bot::{Level, Manner};
use stackfeud_puzzle::{Answer, FirstMoves, Goal, Task, first_moves, solve};
use stackfeud_shared::rules::Preset;
use stackfeud_shared::{Board, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Theme {
    TSpin,
    PerfectClear,
    Combo,
    Dig,
}

/// How many puzzles to make of each theme, with one piece, two pieces, and so on.
const WANTED: [(Theme, [u32; 6]); 4] = [
    (Theme::TSpin, [15, 40, 40, 10, 0, 0]),
    (Theme::PerfectClear, [0, 10, 25, 25, 20, 10]),
    (Theme::Combo, [0, 15, 35, 25, 8, 2]),
    (Theme::Dig, [0, 35, 45, 4, 0, 0]),
];
const PIECES_A_GAME: u32 = 80;
const MAX_GAMES: u64 = 1600;
const MAX_STACK: usize = 13;
/// So that a game's puzzles do not look alike, they begin this many pieces apart.
const SPACING: usize = 8;
/// At most one first move in this many may win.
const RARITY: u32 = 5;

#[derive(Serialize)]
struct Puzzle {
    id: String,
    rating: u32,
    #[serde(flatten)]
    task: Task,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut wanted, mut puzzles, mut ids) = (WANTED, Vec::new(), BTreeSet::new());
    for seed in 0..MAX_GAMES {
        let Some((theme, left)) = Some(&mut wanted[seed as usize % 4]).filter(|(_, left)| *left != [0; 6])
        else {
            continue;
        };
        let game = play(*theme, seed);
        let mut at = 0;
        while at < game.len() {
            // The longest are the rarest, so they choose first.
            let mut lengths = (1..=6u32).rev().filter(|&pieces| left[pieces as usize - 1] > 0);
            let found = lengths.find_map(|pieces| puzzle(*theme, &game[at..], pieces));
            at += 1;
            if let Some(puzzle) = found.filter(|puzzle| ids.insert(puzzle.id.clone())) {
                left[puzzle.task.solution.len() - 1] -= 1;
                puzzles.push(puzzle);
                at += SPACING;
            }
        }
        eprintln!("game {seed}: {} puzzles; {theme:?} lacks {left:?}", puzzles.len());
    }
    puzzles.sort_by(|a, b| a.id.cmp(&b.id));
    let lines = puzzles.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    println!("[\n{}\n]", lines.join(",\n"));
    Ok(())
}

/// The board as each piece came into play, in a kind of game where the theme is common.
fn play(theme: Theme, seed: u64) -> Vec<Board> {
    let (rules, level) = match theme {
        Theme::TSpin => (Preset::Modern.versus(), Level::ALL[3]),
        Theme::PerfectClear => (Mode::Sprint.rules(), Level::ALL[1]),
        Theme::Combo if seed % 8 < 4 => (Preset::Modern.versus(), Level::ALL[2]),
        Theme::Combo | Theme::Dig => (Mode::Dig.rules(), Level::ALL[2]),
    };
    let mut boards: Vec<Board> = Vec::new();
    solo(&rules, level, Manner::at(6.0), seed, |board| {
        if board.stats().pieces as usize == boards.len() {
            boards.push(board.clone());
        }
        board.stats().pieces >= PIECES_A_GAME
    });
    boards
}

/// A puzzle of exactly `pieces` moves that begins at the first of `boards`, if there is a good one.
fn puzzle(theme: Theme, boards: &[Board], pieces: u32) -> Option<Puzzle> {
    let board = &boards[0];
    if !(2..=MAX_STACK).contains(&board.field().stack().height()) {
        return None;
    }
    let mut hardest = None;
    for goal in goals(theme, boards, pieces) {
        let mut task = task(board, goal, pieces);
        match solve(&task).ok()? {
            Answer::Found(moves) => task.solution = moves,
            Answer::Impossible => break,
            Answer::Unknown => return None,
        }
        hardest = Some(task);
    }
    let task = hardest?;
    if task.solution.len() != pieces as usize {
        return None;
    }
    let first = first_moves(&task).ok()?.filter(|first| first.winning * RARITY <= first.all)?;
    Some(Puzzle { id: id(&task), rating: rating(theme, &task, first), task })
}

/// The goals worth asking about, each harder than the one before. The hardest that can be met is the puzzle's.
fn goals(theme: Theme, boards: &[Board], pieces: u32) -> Vec<Goal> {
    match theme {
        // This search is dear, so it is made only where the bot was about to spin.
        Theme::TSpin => match boards.get(pieces as usize - 1..=pieces as usize) {
            Some([before, after]) if is_spin_clear(before, after) => {
                let least = (after.stats().lines - before.stats().lines) as u8;
                let most = if pieces < 4 { 3 } else { least };
                (least..=most).map(|count| Goal::TSpin { count, mini: false }).collect()
            }
            _ => Vec::new(),
        },
        Theme::PerfectClear if boards[0].field().stack().height() <= 5 => vec![Goal::PerfectClear],
        Theme::PerfectClear => Vec::new(),
        Theme::Combo => vec![Goal::Combo { count: pieces as u8 }],
        Theme::Dig => match boards.get(pieces as usize) {
            Some(after) if after.stats().dug >= boards[0].stats().dug + 2 => {
                let least = (after.stats().dug - boards[0].stats().dug) as u8;
                (least..=10).map(|count| Goal::Dig { count }).collect()
            }
            _ => Vec::new(),
        },
    }
}

fn is_spin_clear(before: &Board, after: &Board) -> bool {
    after.chain().difficult > before.chain().difficult && after.stats().lines - before.stats().lines < 4
}

/// With one piece more than may be placed, which is all that hold can bring within reach.
fn task(board: &Board, goal: Goal, pieces: u32) -> Task {
    let coming = board.piece().map(|piece| piece.kind).into_iter().chain(board.queue().iter().copied());
    let queue = coming.take(pieces as usize + usize::from(board.hold().is_none())).collect();
    let mut task = Task::new(board.field().rows(), board.hold(), queue, goal);
    task.pieces = Some(pieces);
    task
}

/// Made from the position, so that a puzzle keeps its link and its results when others come and go.
fn id(task: &Task) -> String {
    let text = format!("{} {:?} {:?} {:?}", task.rows.concat(), task.hold, task.queue, task.goal);
    let hash =
        text.bytes().fold(0x811c_9dc5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{:06x}", hash >> 8)
}

/// An estimate, from the solution's length and the rarity of a winning first move. No player's result went into it.
fn rating(theme: Theme, task: &Task, first: FirstMoves) -> u32 {
    let (base, per_piece) = match theme {
        Theme::TSpin => (100, 350),
        Theme::PerfectClear => (0, 280),
        Theme::Combo => (0, 220),
        Theme::Dig => (0, 290),
    };
    let rarity = (f64::from(first.all) / f64::from(first.winning)).log2();
    (base + per_piece * task.solution.len() as u32 + (80.0 * rarity) as u32) / 10 * 10
}
