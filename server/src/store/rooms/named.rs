//! Named rooms: who owns and hosts each, and what its owner has set. Hashing passwords is the caller's job.

use sqlx::{AnyConnection, AssertSqlSafe, Row, any::AnyRow};
use stackfeud_shared::{PlayerName, protocol::NodeName};

use super::{hosts, id::RoomId};
use crate::store::{
    PlayerId, Store, StoreError,
    db::{observed, unreadable},
    now_ms,
};

pub(crate) const MAX_ROOMS_OWNED: usize = 5;
/// Of the rooms that one player owns or hosts.
const MAX_ROOMS_LISTED: usize = 50;
const IDS_AT_ONCE: usize = 500;

#[derive(Clone, Debug)]
pub(crate) struct NamedRoom {
    pub(crate) id: RoomId,
    pub(crate) name: String,
    pub(crate) owner: PlayerId,
    /// Besides the owner.
    pub(crate) hosts: Vec<PlayerId>,
    pub(crate) description: String,
    pub(crate) password_hash: Option<String>,
    /// Counts the owner's edits. The next two say which of them last changed the password, and lifted the kicks.
    pub(crate) revision: u32,
    pub(crate) locked_in: u32,
    pub(crate) pardoned_in: u32,
    /// Where it was last open.
    pub(crate) node: NodeName,
}

pub(crate) struct NewRoom {
    pub(crate) name: PlayerName,
    pub(crate) owner: PlayerId,
    pub(crate) description: String,
    pub(crate) password_hash: Option<String>,
    pub(crate) node: NodeName,
    pub(crate) memory: String,
}

pub(crate) enum Founding {
    Made(RoomId),
    NameTaken,
    TooMany,
}

/// What is `None` stays as it is.
pub(crate) struct RoomEdit {
    pub(crate) description: Option<String>,
    pub(crate) password_hash: Option<Option<String>>,
    /// Players who do not exist are left out.
    pub(crate) hosts: Option<Vec<PlayerId>>,
    pub(crate) lift_kicks: bool,
}

impl NamedRoom {
    pub(crate) fn may_host(&self, player: &PlayerId) -> bool {
        self.owner == *player || self.hosts.contains(player)
    }

    fn from_row(row: &AnyRow) -> sqlx::Result<NamedRoom> {
        let number = |column: &str| row.try_get::<i64, _>(column).map(|number| number as u32);
        let hosts: Option<String> = row.try_get("hosts")?;
        let mut hosts: Vec<_> =
            hosts.iter().flat_map(|ids| ids.split(' ')).map(|id| PlayerId(id.to_owned())).collect();
        hosts.sort_unstable();
        Ok(NamedRoom {
            id: RoomId(row.try_get("id")?),
            name: row.try_get("name")?,
            owner: PlayerId(row.try_get("owner_id")?),
            hosts,
            description: row.try_get("description")?,
            password_hash: row.try_get("password_hash")?,
            revision: number("revision")?,
            locked_in: number("locked_in")?,
            pardoned_in: number("pardoned_in")?,
            node: row.try_get::<String, _>("node")?.parse().map_err(unreadable)?,
        })
    }
}

impl Store {
    pub(crate) async fn found_room(&self, room: &NewRoom) -> Result<Founding, StoreError> {
        observed("found_room", async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, &room.owner).await?;
            let owned = sqlx::query_scalar("SELECT COUNT(*) FROM named_rooms WHERE owner_id = $1");
            let owned: i64 = owned.bind(room.owner.as_str()).fetch_one(&mut *tx).await?;
            if owned as usize >= MAX_ROOMS_OWNED {
                return Ok(Founding::TooMany);
            }
            let id = unused_id(&mut tx).await?;
            let inserted = sqlx::query(
                "INSERT INTO named_rooms VALUES ($1, $2, $3, $4, $5, $6, 0, 0, 0, $7, $8, $9)
                 ON CONFLICT (folded_name) DO NOTHING",
            )
            .bind(id.as_str())
            .bind(room.name.as_str())
            .bind(room.name.folded())
            .bind(room.owner.as_str())
            .bind(&room.description)
            .bind(room.password_hash.clone())
            .bind(room.node.as_str())
            .bind(&room.memory)
            .bind(now_ms())
            .execute(&mut *tx)
            .await?;
            tx.commit().await?;
            Ok(if inserted.rows_affected() == 1 { Founding::Made(id) } else { Founding::NameTaken })
        })
        .await
    }

    /// By its name in any letter case, width or spacing.
    pub(crate) async fn named_room(&self, name: &str) -> Result<Option<NamedRoom>, StoreError> {
        let Ok(name) = PlayerName::new(name) else { return Ok(None) };
        Ok(self.named_rooms_where("r.folded_name = $1", &[&name.folded()]).await?.pop())
    }

    pub(crate) async fn named_rooms_by_id(&self, ids: &[RoomId]) -> Result<Vec<NamedRoom>, StoreError> {
        let mut rooms = Vec::new();
        for ids in ids.chunks(IDS_AT_ONCE) {
            let places: Vec<_> = (1..=ids.len()).map(|number| format!("${number}")).collect();
            let ids: Vec<_> = ids.iter().map(RoomId::as_str).collect();
            rooms.extend(self.named_rooms_where(&format!("r.id IN ({})", places.join(",")), &ids).await?);
        }
        Ok(rooms)
    }

    /// Those that the player owns, and then those that they may host.
    pub(crate) async fn named_rooms_of(&self, player: &PlayerId) -> Result<Vec<NamedRoom>, StoreError> {
        let condition = format!(
            "r.id IN (SELECT id FROM named_rooms WHERE owner_id = $1
                      UNION SELECT room_id FROM room_hosts WHERE player_id = $1)
             ORDER BY r.owner_id <> $1, r.created_at LIMIT {MAX_ROOMS_LISTED}"
        );
        self.named_rooms_where(&condition, &[player.as_str()]).await
    }

    /// A banned player's rooms are not found, though their names stay taken.
    async fn named_rooms_where(
        &self,
        condition: &str,
        values: &[&str],
    ) -> Result<Vec<NamedRoom>, StoreError> {
        let query = sqlx::query(AssertSqlSafe(format!(
            "SELECT r.id, r.name, owner_id, description, r.password_hash, revision, locked_in, pardoned_in, node,
                    (SELECT string_agg(player_id, ' ') FROM room_hosts WHERE room_id = r.id) AS hosts
             FROM named_rooms r JOIN players p ON p.id = owner_id WHERE p.banned = 0 AND {condition}"
        )));
        let query = values.iter().fold(query, |query, value| query.bind(*value));
        observed("named_room", async {
            let rows = query.fetch_all(self.db.reader()).await?;
            Ok(rows.iter().map(NamedRoom::from_row).collect::<Result<_, _>>()?)
        })
        .await
    }

    /// What a named room keeps while it is empty.
    pub(crate) async fn lasting_memory(&self, id: &RoomId) -> Result<Option<String>, StoreError> {
        let memory = sqlx::query_scalar("SELECT memory FROM named_rooms WHERE id = $1").bind(id.as_str());
        observed("named_room", async { Ok(memory.fetch_optional(self.db.reader()).await?) }).await
    }

    pub(crate) async fn edit_room(&self, id: &RoomId, edit: &RoomEdit) -> Result<(), StoreError> {
        self.save_waiting_guests().await?;
        observed("edit_room", async {
            let mut tx = self.db.write().await?;
            self.db.lock(&mut tx, id.as_str()).await?;
            let edited = sqlx::query(
                "UPDATE named_rooms SET revision = revision + 1, description = COALESCE($2, description),
                    password_hash = CASE WHEN $3 = 1 THEN $4 ELSE password_hash END,
                    locked_in = CASE WHEN $3 = 1 THEN revision + 1 ELSE locked_in END,
                    pardoned_in = CASE WHEN $5 = 1 THEN revision + 1 ELSE pardoned_in END
                 WHERE id = $1",
            )
            .bind(id.as_str())
            .bind(edit.description.clone())
            .bind(i64::from(edit.password_hash.is_some()))
            .bind(edit.password_hash.clone().flatten())
            .bind(i64::from(edit.lift_kicks))
            .execute(&mut *tx)
            .await?;
            if let Some(hosts) = edit.hosts.as_ref().filter(|_| edited.rows_affected() == 1) {
                hosts::set(&mut tx, id, hosts).await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    /// With its table. Returns whether there was one, be its owner banned or not.
    pub(crate) async fn delete_room(&self, name: &str) -> Result<bool, StoreError> {
        let Ok(name) = PlayerName::new(name) else { return Ok(false) };
        let delete = sqlx::query("DELETE FROM named_rooms WHERE folded_name = $1").bind(name.folded());
        observed("delete_room", async { Ok(delete.execute(self.db.writer()).await?.rows_affected() == 1) })
            .await
    }
}

async fn unused_id(tx: &mut AnyConnection) -> sqlx::Result<RoomId> {
    loop {
        let id = RoomId::for_named_room();
        let used = sqlx::query("SELECT id FROM named_rooms WHERE id = $1").bind(id.as_str());
        if used.fetch_optional(&mut *tx).await?.is_none() {
            return Ok(id);
        }
    }
}
