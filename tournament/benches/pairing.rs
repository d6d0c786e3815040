//! How long it takes to pair the largest Swiss and the largest arena.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use stackfeud_tournament::{Format, Plan, Tournament};

fn started(format: Format) -> Tournament {
    let mut plan = Plan::new("Cup", format);
    plan.rounds = Some(20);
    let mut tournament = Tournament::new(plan);
    (0..format.max_entrants()).for_each(|_| _ = tournament.enter_new(0, 0).unwrap());
    tournament.start(|entrant| 2500 - i32::from(entrant.0), 1, 0).unwrap();
    tournament
}

fn decide_one(tournament: &mut Tournament, rng: &mut ChaCha8Rng) {
    let (attempt, game) = tournament.due().next().unwrap();
    tournament.decide(attempt.id, game.players[rng.random_range(0..2)], 0).unwrap();
}

fn pairing(criterion: &mut Criterion) {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut group = criterion.benchmark_group("pairing");
    group.sample_size(10);

    // The last result of a round pairs the next.
    let mut swiss = started(Format::Swiss);
    let mut decided = 0;
    for round in [8, 20] {
        while decided < (round - 1) * 128 - 1 {
            decide_one(&mut swiss, rng);
            decided += 1;
        }
        group.bench_function(format!("round {round} of a Swiss of 256"), |bencher| {
            bencher.iter_batched_ref(|| swiss.clone(), |swiss| decide_one(swiss, rng), BatchSize::LargeInput);
        });
    }

    let arena = started(Format::Arena);
    group.bench_function("an arena of 1,000", |bencher| bencher.iter(|| arena.arena_pairs(|_| true, 0)));
    group.finish();
}

criterion_group!(benches, pairing);
criterion_main!(benches);
