//! Who a tournament's entrants and organisers are just now. Its changes know entrants only by number, so a player can
//! be renamed, merged or deleted without touching them.

use sqlx::AnyConnection;
use stackfeud_tournament::EntrantId;

use crate::store::{Player, PlayerId, TournamentId, rankings::ratings};

/// What a built-in bot is seeded by: the same as a newcomer.
const UNRATED: i32 = 1500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Competitor {
    /// `None` for a built-in bot or a deleted player.
    pub(crate) player: Option<PlayerId>,
    /// `None` for a deleted player.
    pub(crate) name: Option<String>,
    pub(crate) bot_level: Option<u8>,
    /// Built in or not.
    pub(crate) bot: bool,
    pub(crate) rating: i32,
    pub(crate) rated: bool,
    pub(crate) banned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentOrganiser"))]
#[schemars(rename = "TournamentOrganiser")]
pub(crate) struct Organiser {
    pub(crate) player: PlayerId,
    pub(crate) name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TournamentPeople {
    /// By number.
    pub(crate) entrants: Vec<Competitor>,
    /// Without those who are banned.
    pub(crate) organisers: Vec<Organiser>,
}

impl Competitor {
    const DELETED: Competitor = Competitor {
        player: None,
        name: None,
        bot_level: None,
        bot: false,
        rating: UNRATED,
        rated: false,
        banned: false,
    };

    pub(crate) fn of(player: &Player) -> Competitor {
        Competitor {
            player: Some(player.id.clone()),
            name: Some(player.name.to_string()),
            bot_level: None,
            bot: player.bot,
            rating: player.rating,
            rated: player.rated_games > 0,
            banned: player.banned,
        }
    }

    /// "Bot 4", or "Bot 4 #2" if there is one among the `others`.
    pub(crate) fn built_in(level: u8, others: &[Competitor]) -> Competitor {
        let name = match others.iter().filter(|other| other.bot_level == Some(level)).count() {
            0 => format!("Bot {level}"),
            earlier => format!("Bot {level} #{}", earlier + 1),
        };
        Competitor { name: Some(name), bot_level: Some(level), bot: true, ..Competitor::DELETED }
    }

    /// Deleted or banned.
    pub(crate) fn is_gone(&self) -> bool {
        self.banned || self.name.is_none()
    }
}

impl TournamentPeople {
    pub(crate) fn get(&self, entrant: EntrantId) -> &Competitor {
        &self.entrants[entrant.index()]
    }

    /// What the API calls an entrant: a player's id, or else `bot-3` or `gone-7`, which no player can have.
    pub(crate) fn key(&self, entrant: EntrantId) -> String {
        match self.get(entrant) {
            Competitor { player: Some(id), .. } => id.to_string(),
            Competitor { bot: true, .. } => format!("bot-{}", entrant.0),
            _ => format!("gone-{}", entrant.0),
        }
    }

    pub(crate) fn find(&self, key: &str) -> Option<EntrantId> {
        self.numbers().find(|&entrant| match &self.get(entrant).player {
            Some(id) => id.as_str() == key,
            None => self.key(entrant) == key,
        })
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = EntrantId> + use<> {
        (0..self.entrants.len() as u16).map(EntrantId)
    }

    pub(crate) fn is_organiser(&self, player: &PlayerId) -> bool {
        self.organisers.iter().any(|organiser| organiser.player == *player)
    }

    pub(super) async fn read(conn: &mut AnyConnection, id: &TournamentId) -> sqlx::Result<TournamentPeople> {
        type Row =
            (Option<i64>, Option<String>, Option<String>, Option<f64>, Option<i64>, Option<i64>, Option<i64>);
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT bot_level, player_id, name, rating, rated_games, bot, banned
             FROM tournament_entrants LEFT JOIN players ON id = player_id WHERE tournament_id = $1 ORDER BY number",
        )
        .bind(id.as_str())
        .fetch_all(&mut *conn)
        .await?;
        let mut entrants = Vec::new();
        for (bot_level, player, name, rating, rated_games, bot, banned) in rows {
            entrants.push(match bot_level {
                Some(level) => Competitor::built_in(level as u8, &entrants),
                None => Competitor {
                    player: player.map(PlayerId),
                    name,
                    bot_level: None,
                    bot: bot == Some(1),
                    rating: rating.map_or(UNRATED, ratings::shown),
                    rated: rated_games > Some(0),
                    banned: banned == Some(1),
                },
            });
        }
        let organisers: Vec<(String, String)> = sqlx::query_as(
            "SELECT id, name FROM tournament_organisers JOIN players ON id = player_id
             WHERE tournament_id = $1 AND banned = 0 ORDER BY since, id",
        )
        .bind(id.as_str())
        .fetch_all(conn)
        .await?;
        let organisers = organisers.into_iter().map(|(id, name)| Organiser { player: PlayerId(id), name });
        Ok(TournamentPeople { entrants, organisers: organisers.collect() })
    }
}
