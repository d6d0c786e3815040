//! The teams in a player's recent games.

use std::collections::BTreeMap;

use sqlx::AssertSqlSafe;

use super::PastGame;
use super::history::PLACES_SHOWN;
use crate::store::{PlayerId, Store, StoreError, db::observed};

impl Store {
    /// For each of a profile's games that had team-mates, by its id: the team of each player that it lists.
    pub(crate) async fn teams_in(
        &self,
        games: &[PastGame],
        whose: &PlayerId,
    ) -> Result<BTreeMap<String, Vec<i64>>, StoreError> {
        let games = Vec::from_iter(games.iter().filter(|game| game.players.len() > 2));
        if games.is_empty() {
            return Ok(BTreeMap::new());
        }
        let ids = Vec::from_iter((0..games.len()).map(|number| format!("${}", number + 3))).join(",");
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT game_id, side FROM results
             WHERE game_id IN (SELECT game_id FROM results WHERE game_id IN ({ids})
                               GROUP BY game_id HAVING COUNT(DISTINCT side) < COUNT(side))
               AND (place <= $1 OR player_id = $2)
             ORDER BY game_id, place, seat"
        )));
        let query = query.bind(PLACES_SHOWN).bind(whose.as_str());
        let query = games.iter().fold(query, |query, game| query.bind(game.id.as_str()));
        observed("teams_in", async {
            let rows: Vec<(String, i64)> = query.fetch_all(self.db.reader()).await?;
            let mut teams = BTreeMap::<_, Vec<_>>::new();
            rows.into_iter().for_each(|(game, team)| teams.entry(game).or_default().push(team));
            Ok(teams)
        })
        .await
    }
}
