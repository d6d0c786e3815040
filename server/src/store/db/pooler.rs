//! Recognising a connection pooler, such as PgBouncer in transaction mode, that does not keep a client on one
//! PostgreSQL session. Prepared statements and the lock that guards an upgrade both need that.

use sqlx::{AnyConnection, ConnectOptions, Connection, Row, any::AnyConnectOptions};

use super::connections::{OPERATION_TIMEOUT, within};

pub(super) const REFUSAL: &str = "it is behind a connection pooler in transaction or statement mode, where prepared \
    statements and the lock for upgrades do not work. Connect to PostgreSQL directly (a node opens at most 8 \
    connections), or set pool_mode = session";

/// Whether two connections are given one session, or one connection two. Prepares nothing, and so leaves nothing
/// behind in a shared session.
pub(super) async fn shares_sessions(options: &AnyConnectOptions) -> sqlx::Result<bool> {
    within(OPERATION_TIMEOUT, async {
        let (mut first, mut second) = (options.connect().await?, options.connect().await?);
        let session = session_of(&mut first).await?;
        let shared = session_of(&mut second).await? == session || {
            // While `second` holds a session, a pooler that takes turns must move `first` to another.
            sqlx::raw_sql("BEGIN").execute(&mut second).await?;
            let moved = session_of(&mut first).await? != session;
            sqlx::raw_sql("ROLLBACK").execute(&mut second).await?;
            moved || session_of(&mut first).await? != session
        };
        first.close().await?;
        second.close().await?;
        Ok(shared)
    })
    .await
}

async fn session_of(conn: &mut AnyConnection) -> sqlx::Result<i32> {
    sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(conn).await?.try_get(0)
}
