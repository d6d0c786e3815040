//! How fast the engine re-runs recorded matches. An element is one tick of one board.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use stackfeud_bot::Level;
use stackfeud_bot::simulation::Duel;
use stackfeud_shared::Rules;
use stackfeud_shared::replay::{BoardRecord, Rerun, Round};
use stackfeud_shared::rules::Preset;

fn rerun(rules: &Rules, round: &Round) {
    let mut events = Vec::new();
    for record in &round.boards {
        let mut rerun = Rerun::new(rules, round, record);
        while rerun.step(rules, record, &mut events) {
            events.clear();
        }
        assert_eq!(BoardRecord::digest(&record.log, rerun.board()), record.digest);
    }
}

fn replays(criterion: &mut Criterion) {
    let rules = Preset::Modern.versus();
    let mut group = criterion.benchmark_group("rerun");
    for level in [Level::ALL[2], Level::TOP] {
        let rounds: Vec<Round> = (0..3).map(|seed| Duel::play(&rules, [level; 2], seed).round).collect();
        let ticks = rounds.iter().flat_map(|round| &round.boards).map(|record| u64::from(record.ticks)).sum();
        group.throughput(Throughput::Elements(ticks));
        group.bench_function(format!("level {level} duels"), |bencher| {
            bencher.iter(|| rounds.iter().for_each(|round| rerun(&rules, round)));
        });
    }
    group.finish();
}

criterion_group!(benches, replays);
criterion_main!(benches);
