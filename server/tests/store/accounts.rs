use futures_util::future::join_all;
use stackfeud::store::{NoticeKind, NoticeReader, Period, StoreError, StoredReplay};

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

async fn deleting_a_player_leaves_only_their_opponents_results(db: &Db) {
    let ((ada, token), (bo, _)) = (guest(db, "Ada").await, guest(db, "Bo").await);
    let (alone, together, running) = (solo(&ada, 900), duel(&bo, &ada), duel(&ada, &bo));
    for record in [&alone, &together, &solo(&bo, 100)] {
        db.record_game(record).await.unwrap();
    }
    db.delete_player(&ada.id).await.unwrap();
    db.record_game(&running).await.unwrap();

    assert_eq!(db.authenticate(&token).await.unwrap(), None);
    assert_eq!(db.table(Period::All).await, ["Bo 100"]);
    assert_eq!(db.ladder(FIRST_PAGE, None).await.unwrap().total, 1);
    assert!(matches!(db.replay(&alone.id).await, Err(StoreError::NoSuchGame)));
    assert_eq!(db.replay(&together.id).await.unwrap(), StoredReplay::Expired);
    assert_eq!(db.replay(&running.id).await.unwrap(), StoredReplay::Expired);
    assert_eq!(db.profile(&bo.id, None).await.unwrap().recent.len(), 3);
    assert_eq!(harness::count(&db.location, "results WHERE name = 'Ada'").await, 0);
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
