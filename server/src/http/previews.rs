//! The Open Graph tags from which a chat program makes its preview of a link.

use std::time::Duration;

use axum::http::{HeaderMap, header};
use percent_encoding::percent_decode_str;
use stackfeud_shared::Course;
use stackfeud_tournament::{Format, Phase, Status};

use super::{assets::escape_html, forwarded::Client, site::Site};
use crate::{
    limits::Network,
    store::{GameId, PastResult, PlayerId, TournamentId},
    wording,
};

/// A player's page never waits longer for the database.
const PATIENCE: Duration = Duration::from_millis(500);
const PICTURE: &str = "icons/preview.png";
const ABOUT_THE_GAME: &str = "A falling-block game to play against friends, bots and the clock.";
const INVITATION: &str = "Open the link and play, with nothing to install.";

struct Preview {
    title: String,
    description: String,
}

/// Empty on a server with a password.
pub(super) async fn tags(site: &Site, client: Client, path: &str, request: &HeaderMap) -> String {
    if site.password.is_set() {
        return String::new();
    }
    let found = tokio::time::timeout(PATIENCE, look_up(site, client, path)).await.ok().flatten();
    let Preview { title, description } = found.unwrap_or_else(|| Preview {
        title: site.config.server_name.clone(),
        description: ABOUT_THE_GAME.into(),
    });
    let picture = home_page(site, client, request) + PICTURE;
    let properties = [
        ("type", "website"),
        ("site_name", &site.config.server_name),
        ("title", &title),
        ("description", &description),
        ("image", &picture),
    ];
    let tag =
        |(property, text)| format!("<meta property=\"og:{property}\" content=\"{}\">\n", escape_html(text));
    String::from_iter(properties.map(tag)) + "<meta name=\"twitter:card\" content=\"summary_large_image\">\n"
}

async fn look_up(site: &Site, client: Client, path: &str) -> Option<Preview> {
    let (kind, key) = path.strip_prefix('/')?.split_once('/')?;
    let key = percent_decode_str(key).decode_utf8().ok()?;
    // These pages ask the database, as the API does.
    let within_rate = || site.rates.api_requests.charge(Network::of(client.address)).is_ok();
    match kind {
        "r" => Some(room(site, &key)),
        "room" if within_rate() => named_room(site, &key).await,
        "replay" if within_rate() => replay(site, &key).await,
        "player" if within_rate() => player(site, &key).await,
        "t" if within_rate() => tournament(site, &key).await,
        _ => None,
    }
}

/// A private room looks like one that does not exist, or this would be a way to try codes without limit.
fn room(site: &Site, code: &str) -> Preview {
    match site.rooms.public_rooms().into_iter().find(|room| room.code.as_str().eq_ignore_ascii_case(code)) {
        Some(room) => Preview {
            title: format!("Join {}'s room", room.host),
            description: format!("{} of {} seats are taken. {INVITATION}", room.players, room.seats),
        },
        None => Preview { title: "You are invited to a match".into(), description: INVITATION.into() },
    }
}

async fn named_room(site: &Site, name: &str) -> Option<Preview> {
    let room = site.store.named_room(name).await.ok()??;
    let is_shown = room.password_hash.is_none() && !room.description.is_empty();
    let description = if is_shown { room.description } else { INVITATION.into() };
    Some(Preview { title: format!("The room {}", room.name), description })
}

/// The last arms are there only because the enums may grow. The lint fails the build if one ever covers a variant.
#[deny(clippy::wildcard_enum_match_arm)]
async fn tournament(site: &Site, id: &str) -> Option<Preview> {
    let stored = site.store.tournament(&TournamentId::parse(id)?).await.ok()??;
    let cup = &stored.tournament;
    let format = match cup.plan().format {
        Format::Single => "Single elimination",
        Format::Double => "Double elimination",
        Format::RoundRobin => "Round robin",
        Format::Swiss => "Swiss",
        Format::Arena => "Arena",
        _ => "Tournament",
    };
    let entrants = cup.entrants().iter().filter(|entrant| entrant.status == Status::Entered).count();
    let state = match cup.phase() {
        Phase::Open => format!("{entrants} entered so far. Open the link to enter."),
        Phase::Running => "Under way. Open the link to follow it.".into(),
        Phase::Finished => {
            let first = stored.placings().into_iter().find(|&(_, place)| place == 1);
            let winner = first.and_then(|(entrant, _)| stored.people.get(entrant).name.as_ref());
            winner.map_or_else(|| "It is over.".into(), |name| format!("{name} won."))
        }
        _ => "Open the link to see it.".into(),
    };
    Some(Preview { title: cup.plan().name.clone(), description: format!("{format}. {state}") })
}

async fn replay(site: &Site, id: &str) -> Option<Preview> {
    let game = site.store.past_game(&GameId::parse(id)?).await.ok()??;
    let name = |result: &PastResult| result.name.clone().unwrap_or_else(|| wording::DELETED_PLAYER.into());
    let (title, outcome) = match game.players.as_slice() {
        [only] => {
            let course = game.mode.parse::<Course>().ok()?;
            // A race that was given up has no time to speak of.
            let result =
                only.ranked.then(|| format!(": {} in", wording::result(course.mode(), only.score, only.ms)));
            let result = result.unwrap_or_else(|| " plays".into());
            (format!("{}{result} {}", name(only), wording::course(course)), format!("{} lines.", only.lines))
        }
        players => {
            let winners = Vec::from_iter(players.iter().filter(|result| result.place == 1).map(name));
            let is_draw = winners.len() == players.len();
            let outcome = if is_draw { "A draw.".into() } else { format!("{} won.", winners.join(" and ")) };
            (
                Vec::from_iter(players.iter().map(name)).join(if players.len() == 2 { " vs " } else { ", " }),
                outcome,
            )
        }
    };
    let offer = if game.replay.is_some() { "Watch the replay." } else { "Its replay is no longer kept." };
    Some(Preview { title, description: format!("{outcome} {offer}") })
}

async fn player(site: &Site, id: &str) -> Option<Preview> {
    let player = site.store.player(&PlayerId::parse(id)?).await.ok().filter(|player| !player.banned)?;
    let rating = match player.rated_games {
        0 => String::new(),
        games => {
            format!("Rated {}, with {} of {games} rated matches won. ", player.rating, player.rated_wins)
        }
    };
    Some(Preview {
        title: player.name.to_string(),
        description: rating + "See their bests and recent games.",
    })
}

/// Where the program that asks can fetch the picture.
fn home_page(site: &Site, client: Client, request: &HeaderMap) -> String {
    let first = |name: &str| Some(request.get(name)?.to_str().ok()?.split(',').next()?.trim());
    let forwarded = |name| first(name).filter(|_| client.via_trusted_proxy);
    site.config.integration.public_url.clone().unwrap_or_else(|| {
        let scheme = if forwarded("x-forwarded-proto") == Some("https") { "https" } else { "http" };
        let host = forwarded("x-forwarded-host").or(first(header::HOST.as_str())).unwrap_or_default();
        format!("{scheme}://{host}{}", site.config.proxy.base_path)
    })
}
