//! Finished games, written directly, for tests that are not about playing them.

use stackfeud::store::{GameId, GameRecord, Player, PlayerResult, Store, now_ms};
use stackfeud_shared::{Mode, PlayerName};

pub fn name(text: &str) -> PlayerName {
    PlayerName::new(text).unwrap()
}

/// A new guest and their token.
pub async fn guest(store: &Store, text: &str) -> (Player, String) {
    let (player, token) = store.create_guest(&name(text), false).await.unwrap();
    (player, token.as_str().to_owned())
}

pub fn result(player: &Player, place: u32, score: u32) -> PlayerResult {
    PlayerResult {
        player: Some(player.id.clone()),
        name: player.name.to_string(),
        bot: player.bot,
        place,
        score,
        lines: 4,
        ms: 60_000,
        ranked: true,
    }
}

pub fn solo(player: &Player, score: u32) -> GameRecord {
    GameRecord {
        id: GameId::random(),
        mode: Mode::Marathon,
        finished_at: now_ms(),
        daily: None,
        rated: false,
        replay: format!(r#"{{"score":{score}}}"#),
        players: vec![result(player, 1, score)],
    }
}

/// A rated match.
pub fn duel(winner: &Player, loser: &Player) -> GameRecord {
    let players = vec![result(winner, 1, 0), result(loser, 2, 0)];
    GameRecord { mode: Mode::Versus, rated: true, players, ..solo(winner, 0) }
}
