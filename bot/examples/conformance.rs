//! Answers questions about the rules, so that the engine can be compared with others.
//!
//! Reads one JSON case a line on standard input, and prints one JSON answer a line.

use std::collections::BTreeMap;
use std::error::Error;

use serde::Deserialize;
use serde_json::{Value, json};
use stackfeud_bot::moves::{placements, spawned};
use stackfeud_client::Position;
use stackfeud_puzzle::Answer;
use stackfeud_puzzle::perfect::Question;
use stackfeud_shared::rules::Preset;
use stackfeud_shared::{
    Chain, Clear, Field, Kind, Orientation, Piece, Pieces, Rotation, Rules, Stack, Turn, Turned,
};
use stackfeud_tournament::{EntrantId, Format, Plan, Tournament};

/// A `board` lists its rows top first.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Case {
    Rotation {
        system: Rotation,
        #[serde(flatten)]
        attempt: Attempt,
    },
    LeagueSpin(Attempt),
    Placements {
        board: Vec<String>,
        piece: Kind,
    },
    Perft {
        queue: Pieces,
    },
    Attack {
        clears: Vec<Lock>,
    },
    LeagueAttack {
        clears: Vec<Lock>,
    },
    Fumen {
        fumen: String,
    },
    /// The stronger player wins, but for a pair's meetings whose numbers are in `upsets`.
    Bracket {
        format: Format,
        strength: Vec<f64>,
        upsets: Vec<usize>,
    },
    PerfectClear {
        board: Vec<String>,
        queue: Pieces,
        hold: bool,
        height: usize,
    },
}

/// A piece that tries to turn.
#[derive(Deserialize)]
struct Attempt {
    board: Vec<String>,
    piece: Kind,
    orientation: Orientation,
    cells: [(i8, i8); 4],
    turn: String,
}

#[derive(Deserialize)]
struct Lock {
    #[serde(flatten)]
    clear: Clear,
    /// A row that it cleared was garbage.
    #[serde(default)]
    garbage: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Preset::Modern.versus().with(|rules| rules.rotation = Rotation::Srs)?;
    for line in std::io::stdin().lines() {
        println!("{}", answer(&rules, serde_json::from_str(&line?)?)?);
    }
    Ok(())
}

fn answer(rules: &Rules, case: Case) -> Result<Value, Box<dyn Error>> {
    Ok(match case {
        Case::Rotation { system, attempt } => {
            turned(&rules.with(|rules| rules.rotation = system)?, attempt)?.map_or(Value::Null, |turned| {
                let (orientation, cells) = (turned.piece.orientation, turned.piece.cells());
                json!({ "orientation": orientation, "cells": cells, "kick": turned.kick, "spin": turned.spin })
            })
        }
        Case::LeagueSpin(attempt) => json!(turned(&Rules::league(), attempt)?.map(|turned| turned.spin)),
        Case::Placements { board, piece } => {
            resting(rules, &stack(rules, &board)?, piece).map(|piece| json!(piece.cells())).collect()
        }
        Case::Perft { mut queue } => perft(rules, Stack::new(rules.height), queue.0.make_contiguous()).into(),
        Case::Bracket { format, strength, upsets } => play_bracket(format, &strength, &upsets)?,
        Case::Fumen { fumen } => {
            Position::from_fumen(&fumen)?.rows.iter().rev().map(|row| row.replace('G', "X")).collect()
        }
        Case::PerfectClear { board, mut queue, hold, height } => {
            let question = Question::new(stack(rules, &board)?, None, queue.0.make_contiguous());
            match question.solve(&rules.with(|rules| rules.hold = hold)?, height) {
                Answer::Found(_) => true.into(),
                Answer::Impossible => false.into(),
                Answer::Unknown => Value::Null,
            }
        }
        Case::Attack { clears } => attacks(rules, clears),
        Case::LeagueAttack { clears } => attacks(&Rules::league(), clears),
    })
}

fn stack(rules: &Rules, board: &[String]) -> Result<Stack, Box<dyn Error>> {
    Ok(*Field::from_rows(rules.height, board.iter().rev())?.stack())
}

fn turned(rules: &Rules, attempt: Attempt) -> Result<Option<Turned>, Box<dyn Error>> {
    let Attempt { board, piece, orientation, cells, turn } = attempt;
    let piece = Piece::covering(piece, orientation, cells).ok_or("the cells are not that piece")?;
    let turn = match turn.as_str() {
        "cw" => Turn::Clockwise,
        "ccw" => Turn::Anticlockwise,
        "180" => Turn::Half,
        _ => return Err("a turn is cw, ccw or 180".into()),
    };
    Ok(rules.turn(&stack(rules, &board)?, piece, turn))
}

/// The lines that each lock of a fresh game makes.
fn attacks(rules: &Rules, locks: Vec<Lock>) -> Value {
    let mut chain = Chain::default();
    let attack = |Lock { clear, garbage }| {
        let before = chain;
        rules.attack_of(
            &rules.count_lock(&mut chain, clear.lines, clear.spin, clear.perfect),
            before,
            garbage,
        )
    };
    locks.into_iter().map(attack).collect()
}

/// One piece for each distinct set of cells.
fn resting(rules: &Rules, stack: &Stack, kind: Kind) -> impl Iterator<Item = Piece> + use<> {
    let found = spawned(rules, stack, kind).map(|start| placements(rules, stack, start)).unwrap_or_default();
    found.into_iter().map(|one| (one.footprint(), one.piece)).collect::<BTreeMap<_, _>>().into_values()
}

fn perft(rules: &Rules, stack: Stack, queue: &[Kind]) -> u64 {
    let Some((&kind, rest)) = queue.split_first() else { return 1 };
    let after = |piece| {
        let mut stack = stack;
        stack.place(piece);
        stack.remove(stack.full_rows());
        stack
    };
    resting(rules, &stack, kind).map(|piece| perft(rules, after(piece), rest)).sum()
}

/// Gives each match's winner and loser, and the groups that share a place, all by seed.
fn play_bracket(format: Format, strength: &[f64], upsets: &[usize]) -> Result<Value, Box<dyn Error>> {
    let mut cup = Tournament::new(Plan::new("Cup", format));
    for _ in strength {
        cup.enter_new(0, 0)?;
    }
    cup.start(|_| 0, 0, 0)?;
    let mut played: Vec<[EntrantId; 2]> = Vec::new();
    let next = |cup: &Tournament| cup.due().find_map(|(_, game)| Some((game.id, game.pair()?)));
    while let Some((id, mut pair)) = next(&cup) {
        let meeting =
            1 + played.iter().filter(|earlier| pair.iter().all(|one| earlier.contains(one))).count();
        if (strength[pair[0].index()] < strength[pair[1].index()]) != upsets.contains(&meeting) {
            pair.reverse();
        }
        cup.decide(id, Some(pair[0]), 0)?;
        played.push(pair);
    }
    played.sort_unstable();
    let seeds = |entrants: &mut dyn Iterator<Item = EntrantId>| {
        entrants.map(|entrant| entrant.0 + 1).collect::<Value>()
    };
    let groups = cup.bracket().standings.chunk_by(|one, other| one.place == other.place);
    Ok(json!({
        "matches": played.into_iter().map(|pair| seeds(&mut pair.into_iter())).collect::<Value>(),
        "places": groups.map(|group| seeds(&mut group.iter().map(|row| row.entrant))).collect::<Value>(),
    }))
}
