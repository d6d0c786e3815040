//! The numbered migrations. A released one is never edited: its checksum is stored with the data.

use sqlx::{
    AnyConnection, AssertSqlSafe, SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

use super::Dialect;

/// Written for SQLite; `translate` makes PostgreSQL of them.
const MIGRATIONS: &[(&str, &str)] = &[
    ("players and games", include_str!("migrations/0001_players_and_games.sql")),
    ("nodes", include_str!("migrations/0002_nodes.sql")),
    ("sides and visits", include_str!("migrations/0003_sides_and_visits.sql")),
    ("people", include_str!("migrations/0004_people.sql")),
    ("lasting rooms", include_str!("migrations/0005_lasting_rooms.sql")),
    ("tournaments", include_str!("migrations/0006_tournaments.sql")),
    ("moderation", include_str!("migrations/0007_moderation.sql")),
    ("proxy users", include_str!("migrations/0008_proxy_users.sql")),
    ("progress", include_str!("migrations/0009_progress.sql")),
    ("emblems", include_str!("migrations/0010_emblems.sql")),
];

pub(super) const LATEST: i64 = MIGRATIONS.len() as i64;

pub(super) fn migrator(dialect: Dialect) -> Migrator {
    let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
        let sql = AssertSqlSafe(translate(sql, dialect)).into_sql_str();
        Migration::new(version, (*name).into(), MigrationType::Simple, sql, false)
    });
    Migrator::with_migrations(migrations.collect())
}

fn translate(sql: &str, dialect: Dialect) -> String {
    // A checkout with Windows line ends must give the same checksums.
    let sql = sql.replace('\r', "");
    match dialect {
        Dialect::Sqlite => sql,
        Dialect::Postgres => sql
            .replace(" WITHOUT ROWID", "")
            .replace(" BLOB", " BYTEA")
            .replace(" TEXT", " TEXT COLLATE \"C\""),
    }
}

/// What a database holds, as far as can be told without writing to it.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Contents {
    Nothing,
    Version(i64),
    Foreign,
}

pub(super) async fn inspect(conn: &mut AnyConnection, dialect: Dialect) -> sqlx::Result<Contents> {
    let list = match dialect {
        Dialect::Sqlite => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        Dialect::Postgres => {
            "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()"
        }
    };
    let tables: Vec<String> = sqlx::query_scalar(list).fetch_all(&mut *conn).await?;
    if !tables.iter().any(|table| table == "_sqlx_migrations") {
        // A PostgreSQL schema may hold other things, such as an extension's tables.
        let foreign = dialect == Dialect::Sqlite && !tables.is_empty();
        return Ok(if foreign { Contents::Foreign } else { Contents::Nothing });
    }
    let applied: Vec<(i64, String)> =
        sqlx::query_as("SELECT version, description FROM _sqlx_migrations ORDER BY version")
            .fetch_all(conn)
            .await?;
    Ok(match (applied.first(), applied.last()) {
        (Some((_, first)), Some((version, _))) if first == MIGRATIONS[0].0 => Contents::Version(*version),
        (None, _) => Contents::Nothing,
        _ => Contents::Foreign,
    })
}
