use futures_util::future::join_all;
use stackfeud::store::{GameRecord, HeadToHead, Period, StoreError};
use stackfeud_shared::protocol::RatingChange;

use crate::{
    Db, FIRST_PAGE,
    harness::{
        self,
        records::{duel, guest, name, result, solo},
    },
};

on_both_databases!(
    a_rated_game_moves_both_ratings_once,
    a_failed_save_changes_nothing,
    only_two_different_people_are_rated,
    team_mates_are_neither_rated_nor_counted_against_each_other,
    established_ratings_lead_the_ladder,
    games_saved_at_once_all_count,
    a_profile_tells_a_players_story,
);

async fn a_rated_game_moves_both_ratings_once(db: &Db) {
    let (ada, bo) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0);
    let record = duel(&ada, &bo);
    let outcomes = db.record_game(&record).await.unwrap();
    // Glicko-2's result for two newcomers at 1500 ± 350.
    assert_eq!(outcomes[0].rating, Some(RatingChange { before: 1500, after: 1662, provisional: true }));
    assert_eq!(outcomes[1].rating, Some(RatingChange { before: 1500, after: 1338, provisional: true }));

    assert_eq!(db.record_game(&record).await.unwrap(), outcomes);
    let ada = db.player(&ada.id).await.unwrap();
    assert_eq!((ada.rating, ada.rated_games, ada.rated_wins), (1662, 1, 1));
    assert_eq!(harness::count(&db.location, "results").await, 2);
}

async fn a_failed_save_changes_nothing(db: &Db) {
    let (ada, bo) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0);
    let record = duel(&ada, &bo);
    // Results are written after the ratings.
    harness::execute(&db.location, "ALTER TABLE results RENAME TO away").await;
    assert!(matches!(db.record_game(&record).await, Err(StoreError::Database(_))));
    harness::execute(&db.location, "ALTER TABLE away RENAME TO results").await;

    assert_eq!(db.player(&ada.id).await.unwrap(), ada);
    assert!(matches!(db.replay(&record.id).await, Err(StoreError::NoSuchGame)));
    assert_eq!(db.record_game(&record).await.unwrap()[0].rating.unwrap().before, 1500);
}

async fn only_two_different_people_are_rated(db: &Db) {
    let (ada, bo) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0);
    let bot = db.create_guest(&name("Robot"), true).await.unwrap().0;
    let mut built_in = duel(&ada, &bo);
    built_in.players[1].player = None;
    for record in
        [duel(&ada, &ada), duel(&ada, &bot), built_in, GameRecord { rated: false, ..duel(&ada, &bo) }]
    {
        assert!(db.record_game(&record).await.unwrap().iter().all(|outcome| outcome.rating.is_none()));
    }
    assert_eq!(db.ladder(FIRST_PAGE, None).await.unwrap().total, 0);
}

async fn team_mates_are_neither_rated_nor_counted_against_each_other(db: &Db) {
    let (ada, bo, cy) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0, guest(db, "Cy").await.0);
    let players = vec![result(&ada, 1, 0), result(&cy, 2, 0), result(&bo, 1, 0)];
    let two_against_one = GameRecord { players, ..duel(&ada, &cy) };
    for (record, sides) in [(two_against_one, &[0, 1, 0][..]), (duel(&ada, &bo), &[0, 0])] {
        let outcomes = db.record_game_with_sides(&record, sides).await.unwrap();
        assert!(outcomes.iter().all(|outcome| outcome.rating.is_none()));
    }
    let against = async |other| db.profile(other, Some(&ada.id)).await.unwrap().against.unwrap();
    assert_eq!(against(&bo.id).await, HeadToHead { wins: 0, losses: 0, draws: 0 });
    assert_eq!(against(&cy.id).await, HeadToHead { wins: 1, losses: 0, draws: 0 });

    assert!(db.record_game_with_sides(&duel(&bo, &ada), &[1, 0]).await.unwrap()[0].rating.is_some());
    assert_eq!(against(&bo.id).await, HeadToHead { wins: 0, losses: 1, draws: 0 });

    // As a node of release 1 writes them while a site is being upgraded.
    harness::execute(&db.location, "UPDATE results SET side = NULL").await;
    assert_eq!(against(&cy.id).await, HeadToHead { wins: 1, losses: 0, draws: 0 });
}

async fn established_ratings_lead_the_ladder(db: &Db) {
    let (ada, bo, cy) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0, guest(db, "Cy").await.0);
    for _ in 0..12 {
        db.record_game(&duel(&bo, &ada)).await.unwrap();
        db.record_game(&duel(&ada, &bo)).await.unwrap();
    }
    db.record_game(&duel(&cy, &bo)).await.unwrap();
    let ladder = db.ladder(FIRST_PAGE, Some(&cy.id)).await.unwrap();
    let rows: Vec<_> = ladder.rows.iter().map(|row| (row.name.as_str(), row.provisional)).collect();
    assert_eq!(rows, [("Ada", false), ("Bo", false), ("Cy", true)]);
    assert!(ladder.rows[2].rating > ladder.rows[0].rating);
    assert_eq!(ladder.you.as_ref(), ladder.rows.last());

    let three_years_on = stackfeud::store::now_ms() + 1095 * 86_400_000;
    let comeback =
        db.record_game(&GameRecord { finished_at: three_years_on, ..duel(&ada, &bo) }).await.unwrap();
    assert!(comeback[0].rating.unwrap().provisional);
}

async fn games_saved_at_once_all_count(db: &Db) {
    let (ada, bo) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0);
    let records: Vec<_> = (1..=5)
        .flat_map(|n| [duel(&ada, &bo), duel(&bo, &ada), solo(&ada, n * 100), solo(&bo, n * 90)])
        .collect();
    for saved in join_all(records.iter().chain(&records).map(|record| db.record_game(record))).await {
        saved.unwrap();
    }
    assert_eq!(db.table(Period::All).await, ["Ada 500", "Bo 450"]);
    let ladder = db.ladder(FIRST_PAGE, None).await.unwrap();
    assert_eq!((ladder.total, ladder.rows[0].games, ladder.rows[1].wins), (2, 10, 5));
}

async fn a_profile_tells_a_players_story(db: &Db) {
    let (ada, bo) = (guest(db, "Ada").await.0, guest(db, "Bo").await.0);
    let mut draw = duel(&ada, &bo);
    draw.players[1].place = 1;
    let records = [duel(&ada, &bo), duel(&ada, &bo), duel(&bo, &ada), draw, solo(&ada, 700)];
    for (finished_at, record) in (1..).zip(records.clone()) {
        db.record_game(&GameRecord { finished_at, ..record }).await.unwrap();
    }
    db.rename(&bo.id, &name("Bob")).await.unwrap();

    let profile = db.profile(&ada.id, Some(&bo.id)).await.unwrap();
    assert_eq!(profile.against, Some(HeadToHead { wins: 1, losses: 2, draws: 1 }));
    assert_eq!(
        profile.bests.iter().map(|best| (best.mode, best.row.score)).collect::<Vec<_>>(),
        [("marathon", 700)]
    );
    assert_eq!(profile.ratings.iter().map(|point| point.at).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert_eq!(profile.ratings[3].rating, i64::from(profile.player.rating));
    assert!(
        profile
            .recent
            .iter()
            .map(|game| game.replay.as_ref().unwrap())
            .eq(records.iter().rev().map(|r| &r.id))
    );
    assert_eq!(profile.recent[2].players[0].name.as_deref(), Some("Bob"));
    assert_eq!(db.profile(&ada.id, Some(&ada.id)).await.unwrap().against, None);
}
