//! A guest and the account that they sign in to may both have entered one tournament. Only one entry can go on.

use stackfeud_tournament::{EntrantId, Status, Tournament};

use crate::store::{PlayerId, Store, StoreError, TournamentId, db::observed};

impl Store {
    /// Call it before `merge_guest`, which drops the guest's entry wherever the account has one. Where the guest's is
    /// the better, this swaps the two.
    pub(crate) async fn keep_better_entries(
        &self,
        guest: &PlayerId,
        account: &PlayerId,
    ) -> Result<(), StoreError> {
        let shared = sqlx::query_scalar(
            "SELECT tournament_id FROM tournament_entrants WHERE player_id = $1
             INTERSECT SELECT tournament_id FROM tournament_entrants WHERE player_id = $2",
        );
        let shared = shared.bind(guest.as_str()).bind(account.as_str());
        let shared: Vec<String> =
            observed("merge_guest", async { Ok(shared.fetch_all(self.db.reader()).await?) }).await?;
        for id in shared.into_iter().map(TournamentId) {
            observed("merge_guest", self.keep_better_entry(&id, guest, account)).await?;
        }
        Ok(())
    }

    async fn keep_better_entry(
        &self,
        id: &TournamentId,
        guest: &PlayerId,
        account: &PlayerId,
    ) -> Result<(), StoreError> {
        let mut tx = self.db.write().await?;
        self.db.lock(&mut tx, id.as_str()).await?;
        let Some(stored) = self.read_tournament(&mut tx, id, self.tournaments.get(id)).await? else {
            return Ok(());
        };
        let worth_to =
            |player: &PlayerId| Some(worth(&stored.tournament, stored.people.find(player.as_str())?));
        if worth_to(guest) > worth_to(account) {
            let swap = sqlx::query(
                "UPDATE tournament_entrants SET player_id = CASE WHEN player_id = $2 THEN $3 ELSE $2 END
                 WHERE tournament_id = $1 AND player_id IN ($2, $3)",
            );
            swap.bind(id.as_str()).bind(guest.as_str()).bind(account.as_str()).execute(&mut *tx).await?;
        }
        Ok(tx.commit().await?)
    }
}

/// Greater is better. An entry may have missed the start, have left, be knocked out, or not have checked in.
fn worth(tournament: &Tournament, entrant: EntrantId) -> [bool; 4] {
    let entry = tournament.entrants()[entrant.index()];
    let standing = tournament.bracket().standings.iter().find(|standing| standing.entrant == entrant);
    let is_out = tournament.plan().format.is_knockout() && standing.is_some_and(|row| row.place > Some(1));
    [standing.is_some(), entry.status == Status::Entered, !is_out, entry.checked_in]
}
