//! The one list of routes, and the router that is made from it.

#[cfg(test)]
mod tests;

use axum::{
    Json, Router,
    extract::State,
    handler::Handler,
    http::Method,
    middleware::from_fn_with_state,
    routing::{MethodFilter, MethodRouter, any, get, on},
};
use serde_json::Value;

use super::{
    api::tournaments::{entering, exports, matches, organising, reading, weekly},
    api::{
        accounts, admin, emblems, guards, history, invitations, named_rooms, people, players, progress, qr,
        replays, reports, server, sessions, tables,
    },
    cors,
    error::ApiError,
    health,
    openapi::{Credentials, Described, Document, Operation},
    origin, pages,
    site::Site,
    socket,
};
use crate::{people::OnlineList, tournaments::View};

struct Route {
    method: Method,
    /// Below the base path, with `{name}` for a variable part.
    path: &'static str,
    access: Access,
    handler: Box<dyn FnOnce(MethodFilter) -> MethodRouter<Site>>,
    /// Of a route of the API.
    description: Option<Description>,
}

struct Description {
    handler_name: &'static str,
    signature: fn(&mut Operation),
    /// For a handler that makes its own `Response`.
    answer: fn(&mut Operation),
}

impl Route {
    fn answering(self, answer: fn(&mut Operation)) -> Route {
        Route { description: self.description.map(|known| Description { answer, ..known }), ..self }
    }
}

/// What a route is, and so which checks come before its handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    /// A screen of the browser client, which asks for the server's password itself.
    Page,
    /// For monitoring; never refused.
    Probe,
    /// Not from other sites. Its `hello` carries the password and the token.
    Socket,
    /// Of the API, and so limited in rate and not from other sites. It reveals nothing, and a page needs it before
    /// it has the server's password or where it cannot send a header.
    Open,
    /// As `Open`, with the server's password.
    Visitor,
    /// As `Visitor`, with a token, which the handler demands by taking a `Caller`.
    Player,
    /// As `Player`, and a moderator at this moment. The router sees to that, whatever the handler takes.
    Moderator,
}

fn routes() -> Vec<Route> {
    use Access::{Moderator, Open, Player, Probe, Socket, Visitor};
    let page = |path| outside_api(Method::GET, path, Access::Page, pages::page);
    vec![
        page("/"),
        page("/play"),
        page("/play/{mode}"),
        page("/new"),
        page("/quick"),
        page("/r/{code}"),
        page("/room/{name}"),
        page("/rooms"),
        page("/puzzles"),
        page("/puzzles/{id}"),
        page("/scores"),
        page("/ladder"),
        page("/replay"),
        page("/replay/{id}"),
        page("/player/{id}"),
        page("/people"),
        page("/watch"),
        page("/watch/{game}"),
        page("/settings"),
        page("/account"),
        page("/help"),
        page("/learn"),
        page("/learn/{id}"),
        page("/tournaments"),
        page("/t/{id}"),
        page("/admin"),
        outside_api(Method::GET, "/healthz", Probe, health::report),
        outside_api(Method::GET, "/readyz", Probe, health::readiness),
        outside_api(Method::GET, "/ws", Socket, socket::upgrade),
        route(Method::GET, "/api/v1/server", Open, server::info),
        route(Method::GET, "/api/v1/qr", Open, qr::svg).answering(|it| it.answers_file("image/svg+xml")),
        route(Method::GET, "/api/v1/openapi.json", Visitor, describe_api),
        route(Method::GET, "/api/v1/rooms", Visitor, server::rooms),
        route(Method::POST, "/api/v1/named-rooms", Player, named_rooms::found),
        route(Method::GET, "/api/v1/named-rooms/{name}", Visitor, named_rooms::show),
        route(Method::PUT, "/api/v1/named-rooms/{name}", Player, named_rooms::amend),
        route(Method::DELETE, "/api/v1/named-rooms/{name}", Player, named_rooms::delete),
        route(Method::GET, "/api/v1/me/rooms", Player, named_rooms::own),
        route(Method::GET, "/api/v1/scores", Visitor, tables::scores),
        route(Method::GET, "/api/v1/ladder", Visitor, tables::ladder),
        route(Method::GET, "/api/v1/online", Visitor, people::online)
            .answering(|it| it.answers_json::<OnlineList>()),
        route(Method::GET, "/api/v1/emblems", Visitor, emblems::list),
        route(Method::PUT, "/api/v1/me/emblem", Player, emblems::choose),
        route(Method::GET, "/api/v1/players", Visitor, people::find),
        route(Method::GET, "/api/v1/players/{id}", Visitor, players::profile),
        route(Method::GET, "/api/v1/players/{id}/games", Visitor, history::games),
        route(Method::GET, "/api/v1/players/{id}/streak", Visitor, history::streak),
        route(Method::GET, "/api/v1/me/games/{id}", Player, history::comparison),
        route(Method::GET, "/api/v1/me/settings", Player, progress::settings)
            .answering(|it| it.answers_file("application/json")),
        route(Method::PUT, "/api/v1/me/settings", Player, progress::save_settings)
            .answering(|it| it.answers_file("application/json")),
        route(Method::GET, "/api/v1/me/progress", Player, progress::changes),
        route(Method::POST, "/api/v1/me/progress", Player, progress::upload),
        route(Method::GET, "/api/v1/replays/{id}", Visitor, replays::file)
            .answering(|it| it.answers_file("application/json")),
        route(Method::GET, "/api/v1/me", Player, players::me),
        route(Method::GET, "/api/v1/me/people", Player, people::own),
        route(Method::DELETE, "/api/v1/me", Player, accounts::delete),
        route(Method::PUT, "/api/v1/me/name", Player, accounts::rename),
        route(Method::POST, "/api/v1/me/claim", Visitor, accounts::claim),
        route(Method::PUT, "/api/v1/me/password", Player, accounts::change_password),
        route(Method::POST, "/api/v1/sessions", Visitor, sessions::sign_in),
        route(Method::DELETE, "/api/v1/sessions", Player, sessions::sign_out_everywhere),
        route(Method::DELETE, "/api/v1/sessions/current", Visitor, sessions::sign_out),
        route(Method::POST, "/api/v1/sessions/restore", Visitor, sessions::restore),
        route(Method::GET, "/api/v1/tournaments", Visitor, reading::list),
        route(Method::POST, "/api/v1/tournaments", Player, organising::create),
        route(Method::GET, "/api/v1/tournaments/{id}", Visitor, reading::show)
            .answering(|it| it.answers_json::<View>()),
        route(Method::PUT, "/api/v1/tournaments/{id}", Player, organising::replan),
        route(Method::DELETE, "/api/v1/tournaments/{id}", Player, organising::cancel),
        route(Method::POST, "/api/v1/tournaments/{id}/start", Player, organising::start),
        route(Method::PUT, "/api/v1/tournaments/{id}/pause", Player, organising::pause),
        route(Method::PUT, "/api/v1/tournaments/{id}/organisers/{player}", Player, organising::add_organiser),
        route(
            Method::DELETE,
            "/api/v1/tournaments/{id}/organisers/{player}",
            Player,
            organising::remove_organiser,
        ),
        route(Method::POST, "/api/v1/tournaments/{id}/entrants", Player, entering::enter),
        route(Method::DELETE, "/api/v1/tournaments/{id}/entrants/{player}", Player, entering::leave),
        route(Method::PUT, "/api/v1/tournaments/{id}/seeds", Player, entering::seed),
        route(Method::GET, "/api/v1/tournaments/{id}/matches", Visitor, reading::matches),
        route(Method::PUT, "/api/v1/tournaments/{id}/matches/{match}", Player, matches::decide),
        route(Method::POST, "/api/v1/tournaments/{id}/matches/{match}/replay", Player, matches::replay),
        route(Method::PUT, "/api/v1/tournaments/{id}/matches/{match}/featured", Player, matches::feature),
        route(Method::POST, "/api/v1/tournaments/{id}/matches/{match}/extend", Player, matches::extend),
        route(Method::GET, "/api/v1/tournaments/{id}/results.json", Visitor, exports::json)
            .answering(|it| it.answers_json::<View>()),
        route(Method::GET, "/api/v1/tournaments/{id}/results.csv", Visitor, exports::standings)
            .answering(|it| it.answers_file("text/csv")),
        route(Method::GET, "/api/v1/tournaments/{id}/matches.csv", Visitor, exports::matches)
            .answering(|it| it.answers_file("text/csv")),
        route(Method::GET, "/api/v1/named-rooms/{name}/weekly", Visitor, weekly::show),
        route(Method::PUT, "/api/v1/named-rooms/{name}/weekly", Player, weekly::set),
        route(Method::DELETE, "/api/v1/named-rooms/{name}/weekly", Player, weekly::end),
        route(Method::POST, "/api/v1/named-rooms/{name}/weekly/seasons", Player, weekly::begin_season),
        route(Method::POST, "/api/v1/me/moderator", Player, invitations::become_moderator),
        route(Method::POST, "/api/v1/reports", Player, reports::file),
        route(Method::GET, "/api/v1/admin/site", Moderator, admin::site::overview),
        route(Method::GET, "/api/v1/admin/gatherings", Moderator, admin::site::gatherings),
        route(Method::PUT, "/api/v1/admin/announcement", Moderator, admin::site::announce),
        route(Method::DELETE, "/api/v1/admin/announcement", Moderator, admin::site::end_announcement),
        route(Method::DELETE, "/api/v1/admin/rooms/{code}", Moderator, admin::site::close_room),
        route(Method::DELETE, "/api/v1/admin/rooms/{code}/chat", Moderator, admin::site::delete_line),
        route(Method::DELETE, "/api/v1/admin/named-rooms/{name}", Moderator, admin::site::remove_named_room),
        route(Method::DELETE, "/api/v1/admin/tournaments/{id}", Moderator, admin::site::remove_tournament),
        route(Method::GET, "/api/v1/admin/players", Moderator, admin::players::find),
        route(Method::GET, "/api/v1/admin/players/{id}", Moderator, admin::players::show),
        route(Method::PUT, "/api/v1/admin/players/{id}/ban", Moderator, admin::players::ban),
        route(Method::PUT, "/api/v1/admin/players/{id}/mute", Moderator, admin::players::mute),
        route(Method::PUT, "/api/v1/admin/players/{id}/name", Moderator, admin::players::rename),
        route(Method::PUT, "/api/v1/admin/players/{id}/name-lock", Moderator, admin::players::lock_name),
        route(Method::PUT, "/api/v1/admin/players/{id}/moderator", Moderator, admin::players::set_rights),
        route(Method::POST, "/api/v1/admin/players/{id}/password", Moderator, admin::players::reset_password),
        route(Method::DELETE, "/api/v1/admin/scores/{replay}", Moderator, admin::players::remove_score),
        route(Method::GET, "/api/v1/admin/reports", Moderator, admin::records::reports),
        route(Method::PUT, "/api/v1/admin/reports/{id}", Moderator, admin::records::resolve),
        route(Method::GET, "/api/v1/admin/marked-games", Moderator, admin::records::marked_games),
        route(Method::GET, "/api/v1/admin/chat", Moderator, admin::records::chat),
        route(Method::GET, "/api/v1/admin/log", Moderator, admin::records::log),
        route(Method::POST, "/api/v1/admin/log/{id}/undo", Moderator, admin::records::undo),
        route(Method::GET, "/api/v1/admin/policies", Moderator, admin::policies::show),
        route(Method::PUT, "/api/v1/admin/policies", Moderator, admin::policies::change),
        route(Method::POST, "/api/v1/admin/invitations", Moderator, admin::policies::invite),
        route(
            Method::DELETE,
            "/api/v1/admin/invitations/{id}",
            Moderator,
            admin::policies::withdraw_invitation,
        ),
    ]
}

fn route<T: 'static, Arguments, H: Handler<T, Site> + Described<Arguments>>(
    method: Method,
    path: &'static str,
    access: Access,
    handler: H,
) -> Route {
    let description =
        Description { handler_name: std::any::type_name::<H>(), signature: H::describe, answer: |_| () };
    Route { description: Some(description), ..outside_api(method, path, access, handler) }
}

fn outside_api<T: 'static>(
    method: Method,
    path: &'static str,
    access: Access,
    handler: impl Handler<T, Site>,
) -> Route {
    Route { method, path, access, handler: Box::new(|filter| on(filter, handler)), description: None }
}

async fn describe_api(State(site): State<Site>) -> Json<Value> {
    let mut document = Document::new();
    for Route { method, path, access, description, .. } in routes() {
        let Some(Description { handler_name, signature, answer }) = description else { continue };
        let credentials = Credentials {
            server_password: access != Access::Open,
            token: matches!(access, Access::Player | Access::Moderator),
        };
        document.add((&method, path), handler_name, credentials, |operation| {
            signature(operation);
            answer(operation);
        });
    }
    Json(document.finish(&site.config.proxy.base_path))
}

/// Any other path is that of a file.
pub(super) fn router(site: &Site) -> Router {
    let own_origin = || from_fn_with_state(site.clone(), origin::require_own);
    let password = || from_fn_with_state(site.clone(), guards::require_password);
    let (mut api, mut moderated, mut others) = (Router::new(), Router::new(), Router::new());
    for Route { method, path, access, handler, .. } in routes() {
        let handler = handler(method.try_into().expect("the list has only standard methods"));
        match access {
            Access::Page | Access::Probe => others = others.route(path, handler),
            Access::Socket => others = others.route(path, handler.layer(own_origin())),
            Access::Open => api = api.route(path, handler),
            Access::Visitor | Access::Player => api = api.route(path, handler.route_layer(password())),
            Access::Moderator => moderated = moderated.route(path, handler),
        }
    }
    // Others are not even told which of these routes and methods exist.
    let moderated = moderated
        .route("/api/v1/admin/{*unknown}", any(async || ApiError::not_found()))
        .method_not_allowed_fallback(async || ApiError::method_not_allowed())
        .route_layer(from_fn_with_state(site.clone(), admin::require_moderator))
        .route_layer(password());
    let api = api
        .route("/api/{*unknown}", any(async || ApiError::not_found()))
        .method_not_allowed_fallback(async || ApiError::method_not_allowed())
        .merge(moderated)
        .layer(own_origin())
        .layer(from_fn_with_state(site.clone(), guards::limit_rate))
        .layer(from_fn_with_state(site.clone(), cors::allow_reading));
    others.merge(api).fallback(get(pages::file)).with_state(site.clone())
}
