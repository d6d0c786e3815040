//! A tournament's results as files.

use std::collections::HashMap;

use axum::{
    extract::FromRequestParts,
    http::{header, request::Parts},
    response::{IntoResponse, Response},
};

use super::desk::read_id;
use crate::{
    http::{error::ApiError, extract::Segment, forwarded::Client, site::Site},
    limits::Network,
    store::{StoredTournament, TournamentError, TournamentId},
    tournaments::View,
};

/// Without it, Excel does not read a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const CSV: &str = "text/csv; charset=utf-8";

/// The tournament that the route names.
pub(in crate::http) struct Export(TournamentId, StoredTournament);

impl crate::http::openapi::Input for Export {}

impl FromRequestParts<Site> for Export {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, ApiError> {
        if let Some(client) = parts.extensions.get::<Client>() {
            site.rates.exports.charge(Network::of(client.address))?;
        }
        let id = read_id(&Segment::from_request_parts(parts, site).await?.0)?;
        let stored = site.store.tournament(&id).await?.ok_or(TournamentError::NotFound)?;
        Ok(Export(id, stored))
    }
}

impl Export {
    async fn file(self, name: &str, kind: &str, write: fn(&View) -> Vec<u8>) -> Response {
        let disposition = format!("attachment; filename=\"stackfeud-{}-{name}\"", self.0);
        let body = tokio::task::spawn_blocking(move || write(&View::whole(&self.0, &self.1)));
        let headers = [(header::CONTENT_TYPE, kind.to_owned()), (header::CONTENT_DISPOSITION, disposition)];
        (headers, body.await.expect("writing a file does not panic")).into_response()
    }
}

pub(in crate::http) async fn json(export: Export) -> Response {
    export.file("results.json", "application/json", |view| serde_json::to_vec(view).unwrap_or_default()).await
}

pub(in crate::http) async fn standings(export: Export) -> Response {
    export.file("results.csv", CSV, write_standings).await
}

pub(in crate::http) async fn matches(export: Export) -> Response {
    export.file("matches.csv", CSV, write_matches).await
}

fn write_standings(view: &View) -> Vec<u8> {
    let entrants: HashMap<_, _> = view.entrants.iter().map(|entrant| (&entrant.player, entrant)).collect();
    let rows = view.standings.iter().map(|row| {
        let (entrant, name) = (entrants[&row.player], row.name.as_deref().map(as_text));
        (
            row.place,
            name,
            entrant.seed,
            row.wins,
            row.draws,
            row.losses,
            row.points,
            entrant.status,
            &row.player,
        )
    });
    table(&["place", "name", "seed", "wins", "draws", "losses", "points", "status", "player"], rows)
}

fn write_matches(view: &View) -> Vec<u8> {
    let names: HashMap<_, _> = view.entrants.iter().map(|entrant| (&entrant.player, &entrant.name)).collect();
    let name = |player: &Option<String>| names[player.as_ref()?].as_deref().map(as_text);
    let rows = view.matches.iter().map(|game| {
        let score = [0, 1].map(|side| game.score.map(|score| score[side]));
        let players = game.players.each_ref().map(name);
        (game.id, game.bracket, game.round, players, score, name(&game.winner), game.ending, &game.replay)
    });
    let columns = [
        "match", "bracket", "round", "player_1", "player_2", "score_1", "score_2", "winner", "ending",
        "replay",
    ];
    table(&columns, rows)
}

fn table(columns: &[&str], rows: impl Iterator<Item = impl serde::Serialize>) -> Vec<u8> {
    let write = || {
        let mut builder = csv::WriterBuilder::new();
        let mut file = builder
            .has_headers(false)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        file.write_record(columns).ok()?;
        for row in rows {
            file.serialize(row).ok()?;
        }
        file.into_inner().ok()
    };
    write().expect("each row has a value for each column")
}

/// An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date. Where cells are split at
/// semicolons, what follows one begins a cell too.
fn as_text(name: &str) -> String {
    let guard = |cell: &str| {
        let is_formula =
            cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let is_value = cell.starts_with(char::is_numeric) || cell.parse::<f64>().is_ok_and(f64::is_finite);
        let is_truth = ["true", "false"].iter().any(|word| cell.eq_ignore_ascii_case(word));
        if is_formula || is_value || is_truth { format!("'{cell}") } else { cell.to_owned() }
    };
    name.split(';').map(guard).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn a_name_stays_text() {
        for name in ["=1+1", "+Ada", "-x", "@SUM(A1)", "＝A1", "007", "1/2", ".5", "TRUE"] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        assert_eq!(["Ada", "김하나", "a;=1+1"].map(as_text), ["Ada", "김하나", "a;'=1+1"]);
    }
}
