//! Answers questions about the rules, so that the engine can be compared with others.
//!
//! Reads one JSON case a line on standard input, and prints one JSON answer a line.

use std::collections::BTreeMap;
use std::error::Error;

use serde::Deserialize;
use serde_json::{Value, json};
use stackfeud_bot::moves::{placements, spawned};
use stackfeud_client::Position;
use stackfeud_shared::rules::Preset;
use stackfeud_shared::{Chain, Clear, Field, Kind, Orientation, Piece, Pieces, Rotation, Rules, Stack, Turn};

/// A `board` lists its rows top first.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Case {
    Rotation {
        system: Rotation,
        board: Vec<String>,
        piece: Kind,
        orientation: Orientation,
        cells: [(i8, i8); 4],
        turn: String,
    },
    Placements {
        board: Vec<String>,
        piece: Kind,
    },
    Perft {
        queue: Pieces,
    },
    Attack {
        clears: Vec<Clear>,
    },
    Fumen {
        fumen: String,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Preset::Modern.versus().with(|rules| rules.rotation = Rotation::Srs)?;
    for line in std::io::stdin().lines() {
        println!("{}", answer(&rules, serde_json::from_str(&line?)?)?);
    }
    Ok(())
}

fn answer(rules: &Rules, case: Case) -> Result<Value, Box<dyn Error>> {
    let stack =
        |board: &[String]| Field::from_rows(rules.height, board.iter().rev()).map(|field| *field.stack());
    Ok(match case {
        Case::Rotation { system, board, piece, orientation, cells, turn } => {
            let piece = Piece::covering(piece, orientation, cells).ok_or("the cells are not that piece")?;
            let turn = match turn.as_str() {
                "cw" => Turn::Clockwise,
                "ccw" => Turn::Anticlockwise,
                "180" => Turn::Half,
                _ => return Err("a turn is cw, ccw or 180".into()),
            };
            system.turn(&stack(&board)?, piece, turn).map_or(Value::Null, |turned| {
                let (orientation, cells) = (turned.piece.orientation, turned.piece.cells());
                json!({ "orientation": orientation, "cells": cells, "kick": turned.kick, "spin": turned.spin })
            })
        }
        Case::Placements { board, piece } => {
            resting(rules, &stack(&board)?, piece).map(|piece| json!(piece.cells())).collect()
        }
        Case::Perft { mut queue } => perft(rules, Stack::new(rules.height), queue.0.make_contiguous()).into(),
        Case::Fumen { fumen } => {
            Position::from_fumen(&fumen)?.rows.iter().rev().map(|row| row.replace('G', "X")).collect()
        }
        Case::Attack { clears } => {
            let mut chain = Chain::default();
            clears
                .iter()
                .map(|lock| rules.attack.lines(&chain.advance(lock.lines, lock.spin, lock.perfect)))
                .collect()
        }
    })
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
