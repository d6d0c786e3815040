use futures_util::future::join_all;
use stackfeud::store::{Day, Location, OpenError, Player, Store};

use crate::{
    Db, FIRST_PAGE,
    harness::{
        self,
        postgres::Postgres,
        records::{duel, guest, name, solo},
    },
};

on_both_databases!(a_backup_holds_everything, a_newer_schema_is_refused);

async fn a_backup_holds_everything(db: &Db) {
    let account = fill(db).await;
    let file = db.folder.path().join("backup.db");
    Store::backup_of(&db.location, &file).await.unwrap();
    assert_same(db, &Store::open(&Location::Sqlite(file)).await.unwrap(), account).await;
}

async fn a_newer_schema_is_refused(db: &Db) {
    harness::execute(&db.location, "UPDATE _sqlx_migrations SET version = version + 100").await;
    assert!(matches!(Store::attach(&db.location).await, Err(OpenError::TooNew { .. })));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn sqlite_moves_into_an_empty_postgres_only() {
    let (db, postgres) = (Db::sqlite().await, Postgres::start().await);
    let account = fill(&db).await;
    fill_the_rest(&db).await;
    let copied = db.copy_to(&postgres.location()).await.unwrap();
    assert!(copied.iter().all(|(_, rows)| *rows > 0), "{copied:?}");
    assert!(matches!(db.copy_to(&postgres.location()).await, Err(OpenError::NotEmpty(_))));
    assert_same(&db, &Store::open(&postgres.location()).await.unwrap(), account).await;
}

#[tokio::test]
async fn a_copy_leaves_out_only_passing_state() {
    let (from, to) = (Db::sqlite().await, tempfile::tempdir().unwrap());
    let copied = from.copy_to(&Location::in_folder(to.path())).await.unwrap();
    let between_nodes =
        ["notices", "nodes", "tickets", "meetings", "presence", "letters", "moderation_orders", "rolls"];
    let passing = between_nodes.into_iter().chain(["dodges", "kept_rooms", "_sqlx_migrations"]);
    let known = copied.iter().map(|(table, _)| *table).chain(passing).collect::<Vec<_>>().join("','");
    let forgotten = format!("sqlite_schema WHERE type = 'table' AND name NOT IN ('{known}')");
    assert_eq!(harness::count(&from.location, &forgotten).await, 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_that_start_together_migrate_once() {
    let postgres = Postgres::start().await;
    let location = postgres.location();
    for store in join_all((0..5).map(|_| Store::open(&location))).await {
        guest(&store.unwrap(), "Ada").await;
    }
    assert_eq!(harness::count(&location, "players").await, 5);
}

async fn fill(store: &Db) -> (Player, String) {
    let (ada, token) = store.claim(None, &name("김하늘"), "hash").await.unwrap();
    let bo = guest(store, "Bo").await.0;
    store.daily_seed(Day::today()).await.unwrap();
    store.record_game(&solo(&ada, 900)).await.unwrap();
    store.record_game_with_sides(&duel(&bo, &ada), &[7, 7]).await.unwrap();
    harness::execute(&store.location, &format!("INSERT INTO barred_names VALUES ('{}', 'rude')", bo.id))
        .await;
    // More results than one INSERT of a copy takes.
    for _ in 0..105 {
        store.record_game(&duel(&bo, &ada)).await.unwrap();
    }
    (ada, token.as_str().to_owned())
}

/// Puts a row that means nothing into each empty table of a SQLite database, with a value in every column.
async fn fill_the_rest(db: &Db) {
    let mut conn = harness::connect(&db.location).await;
    let tables = sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid");
    let tables: Vec<String> = tables.fetch_all(&mut conn).await.unwrap();
    for table in tables {
        let values = sqlx::query_scalar(
            r#"SELECT COALESCE(
                '(SELECT MAX(' || key."to" || ') FROM ' || key."table" || ')',
                CASE type WHEN 'TEXT' THEN '''x''' WHEN 'BLOB' THEN 'x''00''' ELSE '1' END)
             FROM pragma_table_info($1) LEFT JOIN pragma_foreign_key_list($1) key ON key."from" = name ORDER BY cid"#,
        );
        let values: Vec<String> = values.bind(&table).fetch_all(&mut conn).await.unwrap();
        let row = values.join(", ");
        let insert = format!("INSERT INTO {table} SELECT {row} WHERE NOT EXISTS (SELECT 1 FROM {table})");
        harness::execute(&db.location, &insert).await;
    }
}

async fn assert_same(original: &Store, copy: &Store, (player, token): (Player, String)) {
    let view = async |store: &Store| {
        let rival = store.players_named(&name("Bo")).await.unwrap().remove(0);
        let profile = store.profile(&player.id, Some(&rival.id)).await.unwrap();
        assert_eq!(profile.against.as_ref().unwrap().wins, 105, "the game on one side is no win");
        (
            store.authenticate(&token).await.unwrap().unwrap(),
            store.replay(&profile.bests[0].row.replay).await.unwrap(),
            store.ladder(FIRST_PAGE, None).await.unwrap(),
            store.daily_seed(Day::today()).await.unwrap(),
            store.daily_seed(Day::of(0)).await.unwrap(),
            profile,
        )
    };
    assert_eq!(view(copy).await, view(original).await);
}
