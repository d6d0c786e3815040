//! Deleting oneself sheds nothing that moderators have yet to see or have laid down. That passes to a stand-in: a new
//! player with no history. A refusal would tell a player of a report, and would let anyone block a deletion with one.

use sqlx::AnyConnection;
use stackfeud_shared::PlayerName;

use super::{Player, insert_player, proxy_users, social};
use crate::store::{db::unreadable, now_ms};
use crate::wording::DELETED_PLAYER;

/// For a player who is about to be deleted. Returns whether a mute or a locked name has passed on.
pub(super) async fn leave(tx: &mut AnyConnection, player: &Player) -> sqlx::Result<bool> {
    let facts = sqlx::query_as(
        "SELECT (SELECT COUNT(*) FROM proxy_users WHERE player_id = $1),
                (SELECT COUNT(*) FROM reports WHERE player_id = $1 AND resolved = 0 AND evidence IS NULL),
                (SELECT COUNT(*) FROM restraints WHERE player_id = $1 AND (muted_until > $2 OR name_locked = 1)),
                (SELECT COUNT(*) FROM barred_names WHERE player_id = $1)",
    );
    let (by_proxy, reports, restraints, barred): (i64, i64, i64, i64) =
        facts.bind(player.id.as_str()).bind(now_ms()).fetch_one(&mut *tx).await?;
    // Only the proxy's user is known again, so only they can be held to a restraint.
    let returns = by_proxy > 0;
    if reports == 0 && !(returns && restraints + barred > 0) {
        return Ok(false);
    }
    let name =
        if returns { player.name.clone() } else { PlayerName::new(DELETED_PLAYER).map_err(unreadable)? };
    let stand_in = Player::guest(name, false);
    insert_player(tx, &stand_in).await?;
    let mut statements = vec![
        "UPDATE reports SET player_id = $2 WHERE player_id = $1 AND resolved = 0 AND evidence IS NULL",
        "UPDATE report_lines SET player_id = $2
         WHERE player_id = $1 AND report_id IN (SELECT id FROM reports WHERE player_id = $2)",
        "UPDATE addresses SET player_id = $2 WHERE player_id = $1",
    ];
    if returns {
        proxy_users::hand_over(tx, &player.id, &stand_in.id).await?;
        statements.extend([
            "UPDATE restraints SET player_id = $2 WHERE player_id = $1",
            "UPDATE barred_names SET player_id = $2 WHERE player_id = $1",
        ]);
    } else {
        // So no search finds it, and it is swept once its reports are closed.
        social::add_options(tx, &stand_in.id, true).await?;
    }
    for statement in statements {
        sqlx::query(statement).bind(player.id.as_str()).bind(stand_in.id.as_str()).execute(&mut *tx).await?;
    }
    Ok(returns && restraints > 0)
}
