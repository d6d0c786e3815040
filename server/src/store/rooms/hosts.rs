//! Who hosts a named room, and with that who organises its tournaments.

use sqlx::AnyConnection;

use super::id::RoomId;
use crate::store::{PlayerId, now_ms};

/// The caller holds the room's lock. Players who do not exist are left out.
pub(super) async fn set(tx: &mut AnyConnection, room: &RoomId, hosts: &[PlayerId]) -> sqlx::Result<()> {
    let clear = sqlx::query_scalar("DELETE FROM room_hosts WHERE room_id = $1 RETURNING player_id");
    let before: Vec<String> = clear.bind(room.as_str()).fetch_all(&mut *tx).await?;
    for host in hosts {
        let add = sqlx::query(
            "INSERT INTO room_hosts SELECT $1, id FROM players WHERE id = $2 ON CONFLICT DO NOTHING",
        );
        add.bind(room.as_str()).bind(host.as_str()).execute(&mut *tx).await?;
    }
    // Whoever was given the controls goes too: the host who is dismissed may have given them. It holds for finished
    // tournaments as well, since a correction changes the season's table.
    if before.into_iter().any(|id| !hosts.contains(&PlayerId(id))) {
        let dismiss = sqlx::query(
            "DELETE FROM tournament_organisers WHERE tournament_id IN (SELECT id FROM tournaments WHERE room_id = $1)
                AND player_id NOT IN (SELECT owner_id FROM named_rooms WHERE id = $1
                                      UNION SELECT player_id FROM room_hosts WHERE room_id = $1)",
        );
        dismiss.bind(room.as_str()).execute(&mut *tx).await?;
    }
    make_hosts_organisers(tx, room).await
}

/// Of the room's unfinished tournaments.
pub(in crate::store) async fn make_hosts_organisers(
    tx: &mut AnyConnection,
    room: &RoomId,
) -> sqlx::Result<()> {
    let appoint = sqlx::query(
        "INSERT INTO tournament_organisers SELECT t.id, h.player_id, $2
         FROM tournaments t JOIN room_hosts h ON h.room_id = t.room_id
         WHERE t.room_id = $1 AND t.finished_at IS NULL ON CONFLICT DO NOTHING",
    );
    appoint.bind(room.as_str()).bind(now_ms()).execute(tx).await.map(drop)
}
