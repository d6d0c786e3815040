use std::io::Read;

use futures_util::future::join_all;
use serde_json::{Value, json};
use stackfeud::store::{
    GameId, GameRecord, NoticeKind, NoticeReader, Period, StoreError, StoredReplay, now_ms,
};

use crate::{
    Db, FIRST_PAGE,
    harness::{
        self,
        records::{duel, guest, name, solo},
    },
};

on_both_databases!(
    a_token_identifies_its_player_and_is_not_stored,
    no_guest_can_pass_as_a_claimed_name,
    of_simultaneous_claims_one_wins,
    a_claim_moves_with_a_rename,
    a_changed_password_voids_a_sign_in_that_was_under_way,
    deleting_a_player_leaves_only_their_opponents_results,
    a_deleted_players_name_leaves_any_number_of_replays,
    a_guests_games_move_to_an_account,
    a_guests_rating_moves_only_to_an_account_without_one,
    a_guest_merged_into_two_accounts_at_once_gives_one_rating,
    a_claim_does_not_wait_for_a_crowd_of_namesakes,
    a_name_that_the_host_took_away_stays_barred_until_it_is_given_back,
    guests_get_in_while_the_database_cannot_be_written,
    only_tokens_still_valid_work_while_the_database_cannot_be_read,
);

async fn a_token_identifies_its_player_and_is_not_stored(db: &Db) {
    let (player, token) = guest(db, "'); 김하늘 --").await;
    assert_eq!(db.authenticate(&token).await.unwrap(), Some(player));
    assert_eq!(db.authenticate("other\0").await.unwrap(), None);
    assert_eq!(harness::count(&db.location, &format!("sessions WHERE token_hash LIKE '%{token}%'")).await, 0);
}

async fn no_guest_can_pass_as_a_claimed_name(db: &Db) {
    let long = "Straße of 20 letters";
    let (owner, guest_token) = guest(db, "Ada").await;
    let (namesake, long_namesake) = (guest(db, "ADA").await.0, guest(db, long).await.0);
    db.record_game(&solo(&owner, 100)).await.unwrap();
    let (account, token) = db.claim(Some(&owner.id), &name("Ada"), "hash").await.unwrap();
    db.claim(None, &name(long), "hash").await.unwrap();

    assert_eq!((&account.id, db.bests(&owner.id).await.unwrap().len()), (&owner.id, 1));
    assert_eq!(db.authenticate(token.as_str()).await.unwrap(), Some(account));
    assert_eq!(db.authenticate(&guest_token).await.unwrap(), None);
    assert!(db.player(&namesake.id).await.unwrap().name.as_str().starts_with("ADA "));
    assert!(db.player(&long_namesake.id).await.unwrap().name.as_str().starts_with("Guest "));
    let mut reader = NoticeReader::new(db.store.clone());
    let notices = reader.unread().await.unwrap();
    assert_eq!(reader.unread().await.unwrap(), []);
    assert!(notices.iter().any(|notice| notice.player == namesake.id && notice.kind == NoticeKind::Changed));
    for text in ["ada", "ＡＤＡ", "A\u{200b}da"] {
        assert!(matches!(db.create_guest(&name(text), false).await, Err(StoreError::NameTaken)));
        assert!(matches!(db.rename(&namesake.id, &name(text)).await, Err(StoreError::NameTaken)));
        assert!(matches!(
            db.claim(Some(&namesake.id), &name(text), "hash").await,
            Err(StoreError::NameTaken)
        ));
    }
    assert!(matches!(
        db.claim(Some(&owner.id), &name("Other"), "hash").await,
        Err(StoreError::AlreadyClaimed)
    ));
}

async fn of_simultaneous_claims_one_wins(db: &Db) {
    let ada = name("Ada");
    let (claims, _) = tokio::join!(
        join_all((0..4).map(|_| db.claim(None, &ada, "hash"))),
        join_all((0..4).map(|_| db.create_guest(&ada, false)))
    );
    assert_eq!(claims.iter().filter(|claim| matches!(claim, Err(StoreError::NameTaken))).count(), 3);
    assert_eq!(db.players_named(&ada).await.unwrap().len(), 1);
}

async fn a_claim_moves_with_a_rename(db: &Db) {
    let account = db.claim(None, &name("Ada"), "hash").await.unwrap().0;
    guest(db, "lovelace").await;
    db.rename(&account.id, &name("ADA")).await.unwrap();
    let renamed = db.rename(&account.id, &name("Lovelace")).await.unwrap();
    assert_eq!(db.players_named(&name("Lovelace")).await.unwrap(), [renamed]);
    assert!(db.credentials_by_name(&name("Ada")).await.unwrap().is_none());
}

async fn a_changed_password_voids_a_sign_in_that_was_under_way(db: &Db) {
    let account = db.claim(None, &name("Ada"), "old").await.unwrap().0;
    let checked = db.credentials_by_name(&name("ada")).await.unwrap().unwrap();
    for _ in 0..22 {
        assert!(db.sign_in(&checked).await.unwrap().is_some());
    }
    assert_eq!(harness::count(&db.location, "sessions").await, 20);

    db.set_password(&account.id, "new").await.unwrap();
    assert!(db.sign_in(&checked).await.unwrap().is_none());
    assert_eq!(harness::count(&db.location, "sessions").await, 1);
}

/// The same game, with a replay that names its players.
fn with_names(record: GameRecord) -> GameRecord {
    let players = Vec::from_iter(record.players.iter().map(|result| json!({ "name": result.name })));
    GameRecord { replay: json!({ "players": players, "later": 7 }).to_string(), ..record }
}

async fn replay_of(db: &Db, game: &GameId) -> Value {
    let StoredReplay::Gzip(gzip) = db.replay(game).await.unwrap() else { panic!("{game} has expired") };
    let mut text = String::new();
    flate2::read::GzDecoder::new(gzip.as_slice()).read_to_string(&mut text).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn replay_naming(names: [&str; 2]) -> Value {
    json!({ "players": names.map(|name| json!({ "name": name })), "later": 7 })
}

async fn deleting_a_player_leaves_only_their_opponents_results(db: &Db) {
    let ((ada, token), (bo, _)) = (guest(db, "Ada").await, guest(db, "Bo").await);
    let (alone, together, running) =
        (solo(&ada, 900), with_names(duel(&bo, &ada)), with_names(duel(&ada, &bo)));
    for record in [&alone, &together, &solo(&bo, 100)] {
        db.record_game(record).await.unwrap();
    }
    db.delete_player(&ada.id).await.unwrap();
    db.record_game(&running).await.unwrap();

    assert_eq!(db.authenticate(&token).await.unwrap(), None);
    assert_eq!(db.table(Period::All).await, ["Bo 100"]);
    assert_eq!(db.ladder(FIRST_PAGE, None).await.unwrap().total, 1);
    assert!(matches!(db.replay(&alone.id).await, Err(StoreError::NoSuchGame)));
    assert_eq!(replay_of(db, &together.id).await, replay_naming(["Bo", ""]));
    assert_eq!(replay_of(db, &running.id).await, replay_naming(["", "Bo"]));
    assert_eq!(db.profile(&bo.id, None).await.unwrap().recent.len(), 3);
    assert_eq!(harness::count(&db.location, "results WHERE name = 'Ada'").await, 0);
}

async fn a_deleted_players_name_leaves_any_number_of_replays(db: &Db) {
    let [ada, bo, cy] = [guest(db, "Ada").await.0, guest(db, "Bo").await.0, guest(db, "Cy").await.0];
    let games = Vec::from_iter((0..45).map(|_| with_names(duel(&ada, &bo))));
    let mut crowd = duel(&ada, &bo);
    crowd.players.push(harness::records::result(&cy, 3, 0));
    let (crowd, damaged) = (with_names(crowd), GameRecord { replay: "Ada".into(), ..duel(&ada, &bo) });
    for record in games.iter().chain([&crowd, &damaged]) {
        db.record_game(record).await.unwrap();
    }
    tokio::try_join!(db.delete_player(&ada.id), db.delete_player(&cy.id)).unwrap();

    for game in &games {
        assert_eq!(replay_of(db, &game.id).await, replay_naming(["", "Bo"]));
    }
    assert_eq!(
        replay_of(db, &crowd.id).await["players"],
        json!([{ "name": "" }, { "name": "Bo" }, { "name": "" }])
    );
    assert_eq!(db.replay(&damaged.id).await.unwrap(), StoredReplay::Expired);
}

async fn a_guests_games_move_to_an_account(db: &Db) {
    let ada = db.claim(None, &name("Ada"), "hash").await.unwrap().0;
    let ((otter, token), (bo, _)) = (guest(db, "Otter").await, guest(db, "Bo").await);
    let (best, both) = (solo(&otter, 900), with_names(duel(&ada, &otter)));
    for record in [&solo(&ada, 100), &best, &solo(&bo, 500), &both, &duel(&otter, &bo)] {
        db.record_game(record).await.unwrap();
    }
    let before = db.profile(&ada.id, None).await.unwrap();
    assert!(matches!(db.merge_guest(&ada.id, &ada.id).await, Err(StoreError::AlreadyClaimed)));
    assert!(matches!(db.merge_guest(&otter.id, &bo.id).await, Err(StoreError::NotClaimed)));
    db.merge_guest(&otter.id, &ada.id).await.unwrap();

    assert_eq!(db.table(Period::All).await, ["Ada 900", "Bo 500"]);
    assert_eq!(db.table(Period::Today).await, ["Ada 900", "Bo 500"]);
    assert_eq!(db.authenticate(&token).await.unwrap(), None);
    let after = db.profile(&ada.id, Some(&bo.id)).await.unwrap();
    assert_eq!((&after.bests[0].row.replay, after.recent.len()), (&best.id, 4));
    assert_eq!((after.player, after.ratings), (before.player, before.ratings));
    assert_eq!(after.against.unwrap().losses, 1);
    assert_eq!(db.ladder(FIRST_PAGE, None).await.unwrap().total, 2);
    assert_eq!(replay_of(db, &both.id).await, replay_naming(["Ada", ""]));
}

async fn a_guests_rating_moves_only_to_an_account_without_one(db: &Db) {
    let ada = db.claim(None, &name("Ada"), "hash").await.unwrap().0;
    let (otter, bo) = (guest(db, "Otter").await.0, guest(db, "Bo").await.0);
    db.record_game(&duel(&otter, &bo)).await.unwrap();
    let earned = db.player(&otter.id).await.unwrap().rating;
    for guest in [otter, guest(db, "Yak").await.0] {
        db.merge_guest(&guest.id, &ada.id).await.unwrap();
    }
    let top = db.ladder(FIRST_PAGE, None).await.unwrap().rows.remove(0);
    assert_eq!((top.player, top.rating, top.wins), (ada.id.clone(), earned, 1));
    assert_eq!(db.profile(&ada.id, None).await.unwrap().ratings.len(), 1);
}

async fn a_guest_merged_into_two_accounts_at_once_gives_one_rating(db: &Db) {
    let (otter, bo) = (guest(db, "Otter").await.0, guest(db, "Bo").await.0);
    db.record_game(&duel(&otter, &bo)).await.unwrap();
    let ada = db.claim(None, &name("Ada"), "hash").await.unwrap().0;
    let cy = db.claim(None, &name("Cy"), "hash").await.unwrap().0;
    join_all([&ada, &cy].map(|account| db.merge_guest(&otter.id, &account.id))).await;
    assert_eq!(harness::count(&db.location, "players WHERE rated_wins > 0").await, 1);
    assert_eq!(db.ladder(FIRST_PAGE, None).await.unwrap().total, 2);
}

async fn a_claim_does_not_wait_for_a_crowd_of_namesakes(db: &Db) {
    let crowd = format!(
        "WITH RECURSIVE crowd (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM crowd WHERE n < 450)
         INSERT INTO players (id, name, folded_name, bot, banned, rating, deviation, volatility,
                              rated_games, rated_wins, created_at)
         SELECT 'guest' || n, 'Sam', 'sam', 0, 0, 1500, 350, 0.06, 0, 0, {} FROM crowd",
        now_ms()
    );
    harness::execute(&db.location, &crowd).await;
    let named_sam = async || harness::count(&db.location, "players WHERE folded_name = 'sam'").await;
    let account = db.claim(None, &name("Sam"), "hash").await.unwrap().0;
    // Each guest who is renamed within the claim itself gets a notice, as does the account.
    assert_eq!(harness::count(&db.location, "notices WHERE kind = 'changed'").await, 101);
    let others_follow = async { while named_sam().await > 1 {} };
    tokio::time::timeout(harness::PATIENCE, others_follow).await.unwrap();

    // As if the server had stopped halfway.
    harness::execute(&db.location, "UPDATE players SET name = 'Sam', folded_name = 'sam'").await;
    db.sweep(now_ms(), 0).await.unwrap();
    assert_eq!(db.players_named(&name("Sam")).await.unwrap(), [account]);
}

async fn a_name_that_the_host_took_away_stays_barred_until_it_is_given_back(db: &Db) {
    let (rude, other) = (guest(db, "Rude Words").await.0.id, guest(db, "Bo").await.0.id);
    db.rename_by_host(&rude, &name("Player 1")).await.unwrap();
    assert!(db.is_name_barred(&rude, &name("rudeＷords")).await.unwrap());
    assert!(!db.is_name_barred(&rude, &name("Kind Words")).await.unwrap());
    assert!(!db.is_name_barred(&other, &name("Rude Words")).await.unwrap());
    db.rename_by_host(&rude, &name("Rude Words")).await.unwrap();
    assert!(!db.is_name_barred(&rude, &name("Rude Words")).await.unwrap());
}

async fn guests_get_in_while_the_database_cannot_be_written(db: &Db) {
    db.claim(None, &name("Taken"), "hash").await.unwrap();
    harness::execute(&db.location, "ALTER TABLE sessions RENAME TO away").await;
    let (ada, token) = guest(db, "Ada").await;
    assert_eq!(db.authenticate(&token).await.unwrap().as_ref(), Some(&ada));
    assert!(matches!(db.create_guest(&name("taken"), false).await, Err(StoreError::NameTaken)));
    assert!(!db.is_healthy().await);

    harness::execute(&db.location, "ALTER TABLE away RENAME TO sessions").await;
    db.record_game(&solo(&ada, 100)).await.unwrap();
    assert_eq!(db.table(Period::All).await, ["Ada 100"]);
    assert_eq!(db.authenticate(&token).await.unwrap(), Some(ada));
    assert!(db.is_healthy().await);
}

async fn only_tokens_still_valid_work_while_the_database_cannot_be_read(db: &Db) {
    let ((ada, valid), (_, signed_out)) = (guest(db, "Ada").await, guest(db, "Bo").await);
    let (cheat, banned) = guest(db, "Cheat").await;
    db.sign_out(&signed_out).await.unwrap();
    db.set_banned(&cheat.id, true).await.unwrap();
    NoticeReader::new(db.store.clone()).unread().await.unwrap();

    harness::execute(&db.location, "ALTER TABLE sessions RENAME TO away").await;
    assert_eq!(db.authenticate(&valid).await.unwrap(), Some(ada));
    for token in [signed_out.as_str(), &banned, "forged"] {
        assert!(matches!(db.authenticate(token).await, Err(StoreError::Database(_))));
    }
}
