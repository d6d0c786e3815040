use stackfeud::store::{GameRecord, Period, Store, StoredReplay, Swept, now_ms};

use crate::{
    Db,
    harness::{
        self,
        records::{duel, guest, name, solo},
    },
};

const DAY: i64 = 86_400_000;

on_both_databases!(
    old_replays_go_unless_a_table_refers_to_them,
    a_sweep_gets_through_more_than_one_batch,
    only_guests_who_never_played_are_forgotten,
    a_guest_who_was_here_lately_is_not_forgotten,
    a_game_that_returns_to_a_table_still_has_its_replay,
    dodges_are_kept_for_a_day_and_go_with_their_player,
);

async fn old_replays_go_unless_a_table_refers_to_them(db: &Db) {
    let (ada, bo, now) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0, now_ms());
    let aged = |days: i64, record| GameRecord { finished_at: now - days * DAY, ..record };
    let games = [
        ("personal best", aged(50, solo(&ada, 900)), true),
        ("best of a past day and week", aged(40, solo(&ada, 500)), false),
        ("old match", aged(31, duel(&ada, &bo)), false),
        ("recent match", aged(29, duel(&ada, &bo)), true),
        ("today's game", aged(0, solo(&ada, 100)), true),
    ];
    for (_, record, _) in &games {
        db.record_game(record).await.unwrap();
    }
    assert_eq!(db.sweep(now, 0).await.unwrap().replays, 0);
    assert_eq!(db.sweep(now, 30).await.unwrap().replays, 2);
    for (what, record, kept) in &games {
        assert_eq!(db.replay(&record.id).await.unwrap() != StoredReplay::Expired, *kept, "{what}");
    }
    assert_eq!(db.table(Period::All).await, ["Ada 900"]);
    assert_eq!(
        harness::count(&db.location, "standings WHERE chart LIKE 'day/%' OR chart LIKE 'week/%'").await,
        2
    );
    let recent = db.profile(&bo.id, None).await.unwrap().recent;
    assert_eq!(recent.iter().map(|game| game.replay.is_some()).collect::<Vec<_>>(), [true, false]);
}

async fn a_sweep_gets_through_more_than_one_batch(db: &Db) {
    db.record_game(&solo(&guest(db, "Ada").await.0, 100)).await.unwrap();
    let seed = "INSERT INTO games
            WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 1200)
            SELECT 'old' || n, 'versus', n / 700, 0, 0 FROM counter;
        INSERT INTO replays SELECT id, g.finished_at, gzip FROM games g, replays WHERE id LIKE 'old%'";
    harness::execute(&db.location, seed).await;
    assert_eq!(db.sweep(now_ms(), 30).await.unwrap().replays, 1200);
}

async fn only_guests_who_never_played_are_forgotten(db: &Db) {
    let (_, visitor) = guest(db, "Visitor").await;
    db.record_game(&solo(&guest(db, "Player").await.0, 100)).await.unwrap();
    db.claim(None, &name("Account"), "hash").await.unwrap();
    assert_eq!(db.sweep(now_ms() + 29 * DAY, 0).await.unwrap(), Swept::default());
    assert_eq!(db.sweep(now_ms() + 31 * DAY, 0).await.unwrap().guests, 1);
    assert_eq!(db.authenticate(&visitor).await.unwrap(), None);
}

async fn a_guest_who_was_here_lately_is_not_forgotten(db: &Db) {
    let ((returned, token), (stayed, _)) = (guest(db, "Returned").await, guest(db, "Stayed").await);
    guest(db, "Gone").await;
    harness::execute(&db.location, &format!("UPDATE players SET created_at = {}", now_ms() - 31 * DAY)).await;

    let other_node = Store::attach(&db.location).await.unwrap();
    other_node.authenticate(&token).await.unwrap().unwrap();
    other_node.note_online(&[stayed.id.clone()].into(), now_ms()).await.unwrap();
    assert_eq!(db.sweep(now_ms(), 0).await.unwrap().guests, 1);
    assert!(db.player(&returned.id).await.is_ok() && db.player(&stayed.id).await.is_ok());
    assert_eq!(db.sweep(now_ms() + 31 * DAY, 0).await.unwrap().guests, 2);
}

async fn a_game_that_returns_to_a_table_still_has_its_replay(db: &Db) {
    let (ada, now) = (guest(db, "Ada").await.0, now_ms());
    let [first_best, never_best, cheat, later] = [(50, 500), (49, 100), (48, 9000), (47, 700)]
        .map(|(days, score)| GameRecord { finished_at: now - days * DAY, ..solo(&ada, score) });
    let games = [&first_best, &never_best, &cheat, &later];
    for record in games {
        db.record_game(record).await.unwrap();
    }
    let expired_by_a_sweep = async || {
        db.sweep(now, 30).await.unwrap();
        db.expired_replays(&games.map(|record| &record.id)).await.unwrap()
    };

    db.remove_score(&cheat.id).await.unwrap();
    db.set_banned(&ada.id, true).await.unwrap();
    assert_eq!(expired_by_a_sweep().await, std::slice::from_ref(&cheat.id));
    db.set_banned(&ada.id, false).await.unwrap();
    assert_eq!(db.table(Period::All).await, ["Ada 700"]);

    let expired = expired_by_a_sweep().await;
    assert!(expired.len() == 2 && expired.contains(&never_best.id), "{expired:?}");
    db.remove_score(&later.id).await.unwrap();
    assert_eq!(db.table(Period::All).await, ["Ada 500"]);
    assert_ne!(db.replay(&first_best.id).await.unwrap(), StoredReplay::Expired);
}

async fn dodges_are_kept_for_a_day_and_go_with_their_player(db: &Db) {
    let (ada, now) = (guest(db, "Ada").await.0.id, now_ms());
    for at in [now, now - 2 * DAY, now - 5] {
        db.note_dodge(&ada, at).await.unwrap();
    }
    assert_eq!(db.dodges_since(&ada, now - 1).await.unwrap(), [now]);
    db.sweep(now, 0).await.unwrap();
    assert_eq!(db.dodges_since(&ada, 0).await.unwrap(), [now - 5, now]);
    db.delete_player(&ada).await.unwrap();
    db.note_dodge(&ada, now).await.unwrap();
    assert_eq!(harness::count(&db.location, "dodges").await, 0);
}
