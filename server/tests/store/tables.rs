use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use stackfeud::store::{Day, GameRecord, Page, Period, now_ms};
use stackfeud_shared::Mode;

use crate::{
    Db, FIRST_PAGE,
    harness::records::{guest, name, solo},
};

const DAY: i64 = 86_400_000;
const MONDAY: i64 = 1_704_067_200_000;

on_both_databases!(
    a_player_has_one_row_and_a_tie_goes_to_the_earlier_game,
    timed_modes_rank_the_fastest_first,
    days_and_weeks_have_their_own_bests,
    a_daily_game_counts_for_the_day_of_its_seed,
    bots_and_unfinished_runs_stay_off_the_tables,
    every_page_and_rank_agrees_with_a_plain_sort,
    removing_a_score_brings_back_the_next_best,
    a_ban_hides_a_player_until_it_is_lifted,
);

async fn a_player_has_one_row_and_a_tie_goes_to_the_earlier_game(db: &Db) {
    let (ada, bo) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0);
    let play = async |player, score, finished_at| {
        let outcome =
            db.record_game(&GameRecord { finished_at, ..solo(player, score) }).await.unwrap().remove(0);
        (outcome.rank, outcome.personal_best)
    };
    assert_eq!(play(&ada, 100, 1).await, (Some(1), true));
    assert_eq!(play(&bo, 500, 2).await, (Some(1), true));
    assert_eq!(play(&ada, 500, 3).await, (Some(2), true));
    assert_eq!(play(&bo, 500, 4).await, (Some(1), false));
    assert_eq!(play(&ada, 300, 5).await, (Some(2), false));
    assert_eq!(db.table(Period::All).await, ["Bo 500", "Ada 500"]);
}

async fn timed_modes_rank_the_fastest_first(db: &Db) {
    for (text, score, ms) in [("Slow", 9000, 90_000), ("Fast", 10, 41_000)] {
        let mut record = GameRecord { mode: Mode::Sprint, ..solo(&guest(db, text).await.0, score) };
        record.players[0].ms = ms;
        db.record_game(&record).await.unwrap();
    }
    let table = db.top_scores(Mode::Sprint, Period::All, Day::today(), FIRST_PAGE, None).await.unwrap();
    assert_eq!(table.rows.iter().map(|row| row.ms).collect::<Vec<_>>(), [41_000, 90_000]);
    assert!(db.table(Period::All).await.is_empty());
}

async fn days_and_weeks_have_their_own_bests(db: &Db) {
    let ada = guest(db, "Ada").await.0;
    for (score, finished_at) in [(900, MONDAY - 1), (500, MONDAY), (100, MONDAY + 6 * DAY)] {
        db.record_game(&GameRecord { finished_at, ..solo(&ada, score) }).await.unwrap();
    }
    for (period, best) in [(Period::All, 900), (Period::Week, 500), (Period::Today, 100)] {
        let table =
            db.top_scores(Mode::Marathon, period, Day::of(MONDAY + 6 * DAY), FIRST_PAGE, None).await.unwrap();
        assert_eq!(table.rows[0].score, best, "{period:?}");
    }
}

async fn a_daily_game_counts_for_the_day_of_its_seed(db: &Db) {
    let (sunday, monday) = (Day::of(MONDAY - 1), Day::of(MONDAY));
    assert_eq!(db.daily_seed(sunday).await.unwrap(), db.daily_seed(sunday).await.unwrap());
    assert_ne!(db.daily_seed(sunday).await.unwrap(), db.daily_seed(monday).await.unwrap());

    let ada = guest(db, "Ada").await.0;
    let daily = |day, score| GameRecord {
        mode: Mode::Daily,
        daily: Some(day),
        finished_at: MONDAY + 9,
        ..solo(&ada, score)
    };
    db.record_game(&daily(sunday, 900)).await.unwrap();
    assert!(db.record_game(&daily(monday, 100)).await.unwrap()[0].personal_best);
    for (day, score) in [(sunday, 900), (monday, 100)] {
        let table = db.top_scores(Mode::Daily, Period::Today, day, FIRST_PAGE, None).await.unwrap();
        assert_eq!(table.rows[0].score, score);
    }
}

async fn bots_and_unfinished_runs_stay_off_the_tables(db: &Db) {
    let bot = db.create_guest(&name("Robot"), true).await.unwrap().0;
    let mut disguised = solo(&bot, 900);
    disguised.players[0].bot = false;
    let mut unfinished = solo(&guest(db, "Ada").await.0, 900);
    unfinished.players[0].ranked = false;
    for record in [solo(&bot, 900), disguised, unfinished] {
        assert_eq!(db.record_game(&record).await.unwrap()[0].rank, None);
    }
    assert!(db.table(Period::All).await.is_empty());
}

async fn every_page_and_rank_agrees_with_a_plain_sort(db: &Db) {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut players = Vec::new();
    for number in 0..40 {
        players.push(guest(db, &format!("P{number}")).await.0);
    }
    let mut bests = HashMap::new();
    for finished_at in 0..120 {
        let player = &players[rng.random_range(..players.len())];
        // Equal scores, neighbours within a bucket, and every size of number.
        let score = [0, 1000, 1_000_000, u32::MAX - 9][rng.random_range(..4usize)] + rng.random_range(..9u32);
        db.record_game(&GameRecord { finished_at, ..solo(player, score) }).await.unwrap();
        let entry = (-i64::from(score), finished_at);
        bests.entry(&player.id).and_modify(|best| *best = entry.min(*best)).or_insert(entry);
    }
    let mut expected: Vec<_> = bests.keys().copied().collect();
    expected.sort_by_key(|id| bests[id]);
    let ranked: Vec<_> = (1..).zip(expected).collect();

    for (offset, viewer) in (0..).zip(ranked.iter().rev()) {
        let page = Page { offset, limit: 7 };
        let table =
            db.top_scores(Mode::Marathon, Period::All, Day::today(), page, Some(viewer.1)).await.unwrap();
        let shown: Vec<_> = table.rows.iter().map(|row| (row.rank, &row.player)).collect();
        assert_eq!(shown, ranked.iter().copied().skip(offset as usize).take(7).collect::<Vec<_>>());
        assert_eq!((table.total as usize, table.you.unwrap().rank), (ranked.len(), viewer.0));
    }
    let beyond = Page { offset: u32::MAX, limit: 100 };
    assert!(
        db.top_scores(Mode::Marathon, Period::All, Day::today(), beyond, None).await.unwrap().rows.is_empty()
    );
}

async fn removing_a_score_brings_back_the_next_best(db: &Db) {
    let (ada, bo) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0);
    let suspect = solo(&ada, 9999);
    let last_month = GameRecord { finished_at: now_ms() - 30 * DAY, ..solo(&ada, 300) };
    for record in [&last_month, &suspect, &solo(&bo, 500)] {
        db.record_game(record).await.unwrap();
    }
    assert_eq!(db.remove_score(&suspect.id).await.unwrap()[0].id, ada.id);
    assert_eq!(db.table(Period::All).await, ["Bo 500", "Ada 300"]);
    assert!(!db.table(Period::Week).await.iter().any(|row| row.starts_with("Ada")));
    assert!(db.remove_score(&suspect.id).await.unwrap().is_empty());
}

async fn a_ban_hides_a_player_until_it_is_lifted(db: &Db) {
    let (ada, bo) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0);
    for record in [solo(&ada, 900), solo(&bo, 500), crate::harness::records::duel(&ada, &bo)] {
        db.record_game(&record).await.unwrap();
    }
    db.set_banned(&ada.id, true).await.unwrap();
    db.record_game(&solo(&ada, 2000)).await.unwrap();
    assert_eq!(db.table(Period::All).await, ["Bo 500"]);
    assert_eq!(db.ladder(FIRST_PAGE, None).await.unwrap().total, 1);

    db.set_banned(&ada.id, false).await.unwrap();
    assert_eq!(db.table(Period::All).await, ["Ada 900", "Bo 500"]);
    assert_eq!(db.ladder(FIRST_PAGE, None).await.unwrap().rows[0].name, "Ada");
}
