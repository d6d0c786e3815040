//! Who meets whom, and who places where.

use stackfeud_tournament::{EarlyEnd, EntrantId, Format, Phase, Played, Takes};

use super::*;

#[test]
fn the_best_seeds_get_the_byes_and_those_out_in_one_round_share_a_place() {
    let mut cup = started(Format::Single, 6);
    assert_eq!(due(&cup), [[3, 4], [2, 5]]);
    assert_eq!(cup.bracket().holding_up(EntrantId(1)).unwrap().id, id("w1-4"));
    play_out(&mut cup);
    assert_eq!(places(&cup), [(0, 1), (1, 2), (2, 3), (3, 3), (4, 5), (5, 5)]);
}

#[test]
fn a_loser_drops_through_byes_to_the_other_half() {
    let cup = started(Format::Double, 5);
    let ids: Vec<_> = cup.bracket().matches.iter().map(|game| game.id.to_string()).collect();
    assert_eq!(ids, ["w1-2", "w2-1", "w2-2", "l2-1", "l3-1", "w3-1", "l4-1", "f1"]);
    let sources = cup.bracket().get(id("l2-1")).unwrap().sources.map(Option::unwrap);
    assert_eq!(
        sources.map(|source| (source.from, source.takes)),
        [(id("w2-2"), Takes::Loser), (id("w1-2"), Takes::Loser)]
    );
    assert_eq!(cup.bracket().get(id("w2-1")).unwrap().loser_to, Some(id("l3-1")));
}

#[test]
fn the_unbeaten_finalist_has_to_lose_twice_and_only_finals_are_longer() {
    let mut cup = started_with(plan(Format::Double, |plan| plan.finals_first_to = Some(3)), 2);
    [0, 1].into_iter().for_each(|winner| win(&mut cup, winner));
    let lengths: Vec<_> =
        cup.bracket().matches.iter().map(|game| cup.settings_of(game).basic.first_to).collect();
    assert_eq!((cup.phase(), lengths), (Phase::Running, vec![1, 3, 3]));
    win(&mut cup, 1);
    assert_eq!((cup.phase(), places(&cup)), (Phase::Finished, vec![(1, 1), (0, 2)]));
}

#[test]
fn a_swiss_pairs_the_halves_of_each_score_group_and_the_last_sits_out() {
    let mut cup = started(Format::Swiss, 9);
    assert_eq!(due(&cup), [[0, 4], [1, 5], [2, 6], [3, 7]]);
    (0..4).for_each(|winner| win(&mut cup, winner));
    assert_eq!(due(&cup), [[0, 2], [1, 3], [8, 5], [4, 6]]);
    assert_eq!(cup.bracket().byes, [(1, EntrantId(8)), (2, EntrantId(7))]);
}

#[test]
fn a_swiss_whose_fresh_pairs_run_out_ends_early_and_says_why() {
    let mut cup = started_with(plan(Format::Swiss, |plan| plan.rounds = Some(5)), 5);
    [3, 4].into_iter().for_each(|leaver| cup.withdraw(EntrantId(leaver), 0).unwrap());
    play_out(&mut cup);
    assert_eq!((cup.phase(), cup.early_end()), (Phase::Finished, Some(EarlyEnd::NoFreshPairs)));
    assert!(cup.bracket().matches.iter().all(|game| game.id.round < 5));
}

#[test]
fn three_who_beat_each_other_are_placed_by_rounds_in_whatever_order_they_played() {
    let wins = [(0, 1, [3, 2]), (1, 2, [3, 0]), (2, 0, [3, 2])];
    let mut orders = Vec::new();
    for first in 0..3 {
        // Other seeds give another order of play.
        let mut cup = entered(Plan::new("Cup", Format::RoundRobin), 3);
        cup.seed_by_hand((0..3).map(|seed| EntrantId((seed + first) % 3)).collect()).unwrap();
        cup.start(|_| 1500, 1, 0).unwrap();
        let mut order = Vec::new();
        while let Some(&pair) = due(&cup).first() {
            let (winner, _, mut score) = wins
                .into_iter()
                .find(|(winner, loser, _)| pair.contains(winner) && pair.contains(loser))
                .unwrap();
            let side = usize::from(pair[1] == winner);
            score.rotate_left(side);
            let attempt = cup.due().next().unwrap().0;
            cup.report(attempt, &Played::new(Some(side), score, "game".into(), 0), 0);
            order.push(winner);
        }
        assert_eq!(places(&cup), [(1, 1), (0, 2), (2, 3)]);
        assert_eq!(cup.bracket().standings[0].tie_breaks, [1.0, 2.0]);
        assert!(!orders.contains(&order));
        orders.push(order);
    }
}

#[test]
fn an_arena_doubles_a_streak_and_drops_what_is_unfinished() {
    let mut arena = started(Format::Arena, 2);
    for winner in [0, 0, 0, 0, 1, 0] {
        arena.pair(&arena.arena_pairs(|_| true, 0), 0);
        win(&mut arena, winner);
    }
    arena.pair(&arena.arena_pairs(|_| true, 0), 0);
    let (late, end) = (attempt(&arena, "a7"), arena.ends_at().unwrap());
    assert!(!arena.report(late, &Played::new(Some(1), [0, 1], "game".into(), end + 1), end + 1));
    arena.pass_time(|_| 0, 1, end + 1);
    let points: Vec<_> = arena.bracket().standings.iter().map(|row| row.points).collect();
    assert_eq!((arena.phase(), arena.bracket().matches.len(), points), (Phase::Finished, 6, vec![14.0, 2.0]));
}

#[test]
fn an_arena_pairs_those_who_are_there_and_have_not_just_met() {
    let mut arena = started(Format::Arena, 6);
    let among = |arena: &Tournament, there: &[u16]| -> Vec<_> {
        let pairs = arena.arena_pairs(|entrant| there.contains(&entrant.0), 0);
        pairs.into_iter().map(|pair| pair.map(|player| player.0)).collect()
    };
    assert_eq!(among(&arena, &[1, 4]), [[1, 4]]);
    arena.pair(&[[0, 1], [2, 3]].map(|pair| pair.map(EntrantId)), 0);
    win(&mut arena, 0);
    assert_eq!(among(&arena, &[0, 1, 2, 3]), [[0; 2]; 0]);
    assert_eq!(among(&arena, &[0, 1]), [[0, 1]]);

    let late = arena.enter_new(1500, 0).unwrap();
    arena.withdraw(EntrantId(0), 0).unwrap();
    assert_eq!(among(&arena, &[0, 1, 2, 3, late.0]), [[1, late.0]]);
}

#[test]
fn an_arena_pairs_a_thousand_and_takes_no_more() {
    let mut arena = started(Format::Arena, 1000);
    assert!(arena.enter_new(1500, 0).is_err());
    arena.pair(&arena.arena_pairs(|_| true, 0), 0);
    assert_eq!(due(&arena).len(), 500);
}

#[test]
fn an_arena_goes_on_pairing_one_person_among_bots() {
    for bots in 1..=3 {
        let mut arena = started(Format::Arena, 1);
        (0..bots).for_each(|_| _ = arena.enter_bot(1500, 0).unwrap());
        let mut last = None;
        for _ in 0..10 {
            arena.pair(&arena.arena_pairs(|_| true, 0), 0);
            let opponent = due(&arena).concat().into_iter().max();
            assert!(opponent.is_some() && (bots == 1 || opponent != last));
            last = opponent;
            win(&mut arena, 0);
        }
    }
}
