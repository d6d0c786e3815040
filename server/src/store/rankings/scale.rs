//! Measures the tables with a million games stored:
//! `cargo test --release -p stackfeud --lib million -- --ignored --nocapture`

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use sqlx::AssertSqlSafe;
use stackfeud_shared::Mode;

use super::{Page, standings::bucket};
use crate::store::{Day, GameId, Location, Period, PlayerId, Store, db::Dialect};

const GAMES: u32 = 1_000_000;
const SAMPLES: usize = 500;

/// The worst case for a table: every game is in one mode, by a player of its own. Returns the players.
async fn fill(store: &Store, rng: &mut ChaCha8Rng) -> Vec<PlayerId> {
    let mut ids = Vec::new();
    let mut tx = store.db.write().await.unwrap();
    if store.db.dialect == Dialect::Sqlite {
        sqlx::raw_sql("PRAGMA cache_size = -1000000").execute(&mut *tx).await.unwrap();
    }
    for thousand in 0..GAMES / 1000 {
        let mut rows: [Vec<String>; 4] = Default::default();
        for at in thousand * 1000..(thousand + 1) * 1000 {
            let (player, game) = (PlayerId::random(), GameId::random());
            // Bunched around the middle, as real scores are.
            let score: i64 = (0..4).map(|_| rng.random_range(0..100_000)).sum();
            rows[0].push(format!(
                "('{player}', 'P{at}', 'p{at}', NULL, 0, 0, 1500, 350, 0.06, 0, 0, NULL, {at}, {at}, NULL)"
            ));
            rows[1].push(format!("('{game}', 'marathon', {at}, 0, 0)"));
            rows[2].push(format!(
                "('{game}', 0, '{player}', 'P{at}', 0, 1, {score}, 150, 9, 1, 1, NULL, NULL, {at}, 0)"
            ));
            rows[3].push(format!(
                "('{player}', 'all/marathon', {}, {}, {at}, '{game}')",
                -score,
                bucket(-score)
            ));
            ids.push(player);
        }
        for (table, rows) in ["players", "games", "results", "standings"].iter().zip(rows) {
            let insert = format!("INSERT INTO {table} VALUES {}", rows.join(","));
            sqlx::raw_sql(AssertSqlSafe(insert)).execute(&mut *tx).await.unwrap();
        }
    }
    let count =
        "INSERT INTO bucket_sizes SELECT chart, bucket, COUNT(*) FROM standings GROUP BY chart, bucket";
    sqlx::raw_sql(count).execute(&mut *tx).await.unwrap();
    tx.commit().await.unwrap();
    if store.db.dialect == Dialect::Postgres {
        // What autovacuum would have done while a million games were played.
        sqlx::raw_sql("VACUUM ANALYZE").execute(store.db.writer()).await.unwrap();
    }
    ids
}

/// Uses the empty database in `SCALE_DATABASE` if that is set.
#[tokio::test]
#[ignore = "a benchmark"]
async fn a_page_and_your_rank_among_a_million_games() {
    let folder = tempfile::tempdir().unwrap();
    let location = std::env::var("SCALE_DATABASE")
        .map_or(Location::in_folder(folder.path()), |url| url.parse().unwrap());
    let store = Store::open(&location).await.unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let players = fill(&store, &mut rng).await;

    for (what, offsets) in [("first page", 0..1), ("any page", 0..GAMES - 20)] {
        let mut times = Vec::<Duration>::new();
        for _ in 0..SAMPLES {
            let page = Page { offset: rng.random_range(offsets.clone()), limit: 20 };
            let viewer = &players[rng.random_range(..players.len())];
            let started = Instant::now();
            let table = store
                .top_scores(Mode::Marathon, Period::All, Day::today(), page, Some(viewer))
                .await
                .unwrap();
            times.push(started.elapsed());
            assert_eq!((table.total, table.rows.len(), &table.you.unwrap().player), (GAMES, 20, viewer));
        }
        times.sort();
        let (median, p99) = (times[SAMPLES / 2], times[SAMPLES * 99 / 100]);
        println!("{what} and your rank: median {median:.1?}, p99 {p99:.1?}");
    }
}
