//! Bad placements planted in the top level's games are flagged, and its own are not.

use std::ops::Range;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use stackfeud_bot::Level;
use stackfeud_coach::{Decision, Opinion, Verdict};
use stackfeud_shared::{Mode, Rules};

use crate::table::Table;

const PIECES: u32 = 150;
const PLANTED_SHARE: f64 = 0.08;

pub fn run(seeds: Range<u64>) -> bool {
    println!(
        "Level 5 with holes planted: percent of placements\n{:16} count   best   good  inacc.  mist. blunder",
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
        let (mut own, mut planted) = (Vec::new(), Vec::new());
        for seed in seeds.clone() {
            let (mut table, mut rng) = (Table::new(&rules, seed), ChaCha8Rng::seed_from_u64(seed));
            while let Some(decision) =
                Decision::of(&rules, &table.board).filter(|_| table.board.stats().pieces < PIECES)
            {
                let advised = table.advice(Level::TOP)[0];
                let bad = rng.random_bool(PLANTED_SHARE).then(|| table.bad_drop(advised, &mut rng)).flatten();
                let placement = bad.unwrap_or(advised);
                let judgement = Opinion::of(&rules, &decision).and_then(|opinion| opinion.judge(placement));
                let verdicts = if bad.is_some() { &mut planted } else { &mut own };
                verdicts.extend(judgement.map(|one| one.verdict));
                table.place(placement);
            }
        }
        let flagged = percent(&planted, |verdict| verdict >= Verdict::Inaccuracy) >= 90.0;
        let spared = percent(&own, |verdict| verdict >= Verdict::Mistake) <= 5.0;
        for (what, verdicts, met) in [("planted", planted, flagged), ("own", own, spared)] {
            let share = |&one| format!("{:7.1}", percent(&verdicts, |verdict| verdict == one));
            println!(
                "{name:7} {what:8} {:5}{}{}",
                verdicts.len(),
                String::from_iter(Verdict::ALL.iter().map(share)),
                if met { "" } else { "  missed" }
            );
            holds &= met;
        }
    }
    println!();
    holds
}

fn percent(verdicts: &[Verdict], counts: impl Fn(Verdict) -> bool) -> f64 {
    100.0 * verdicts.iter().filter(|&&verdict| counts(verdict)).count() as f64 / verdicts.len() as f64
}
