//! The committed TypeScript declarations of the API's replies match the Rust types. With `STACKFEUD_REGENERATE`
//! set, the test rewrites them.

use std::{collections::BTreeMap, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::{
    accounts, admin, history, named_rooms, people, players, reports, server, sessions, tables, tournaments,
};
use crate::http::error::ErrorReply;
use crate::store::{Comparison, ProgressChanges, Streak};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/js/types/api.d.ts");
const COMMAND: &str = "STACKFEUD_REGENERATE=1 cargo test -p stackfeud --lib declarations";

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            if self.0.insert(T::ident(&config), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

#[test]
fn the_declarations_match_the_replies() {
    let mut declarations = Declarations::default();
    declarations.visit::<ErrorReply>();
    declarations.visit::<accounts::Renamed>();
    declarations.visit::<admin::players::FoundByModerator>();
    declarations.visit::<admin::players::PlayerFile>();
    declarations.visit::<admin::policies::PolicySheet>();
    declarations.visit::<admin::records::LoggedChat>();
    declarations.visit::<admin::records::ModerationLog>();
    declarations.visit::<admin::records::Reports>();
    declarations.visit::<admin::site::SiteOverview>();
    declarations.visit::<crate::moderation::Done>();
    declarations.visit::<crate::rooms::Evidence>();
    declarations.visit::<crate::store::Gatherings>();
    declarations.visit::<reports::ReportFiled>();
    declarations.visit::<history::Games>();
    declarations.visit::<Comparison>();
    declarations.visit::<ProgressChanges>();
    declarations.visit::<Streak>();
    declarations.visit::<super::emblems::Emblems>();
    declarations.visit::<named_rooms::NamedRoomReply>();
    declarations.visit::<named_rooms::OwnRooms>();
    declarations.visit::<crate::people::OnlineList>();
    declarations.visit::<crate::store::Social>();
    declarations.visit::<people::FoundPlayers>();
    declarations.visit::<people::OwnPeople>();
    declarations.visit::<players::Me>();
    declarations.visit::<players::ProfileReply>();
    declarations.visit::<server::PublicRooms>();
    declarations.visit::<server::ServerInfo>();
    declarations.visit::<sessions::SignedIn>();
    declarations.visit::<tables::Ladder>();
    declarations.visit::<tables::Scores>();
    declarations.visit::<tournaments::Changed>();
    declarations.visit::<tournaments::reading::TournamentList>();
    declarations.visit::<tournaments::reading::TournamentMatches>();
    declarations.visit::<tournaments::weekly::Weekly>();
    declarations.visit::<crate::tournaments::TournamentCall>();
    declarations.visit::<crate::tournaments::View>();
    let body = Vec::from_iter(declarations.0.into_values()).join("\n");
    let text = format!("// Generated from the Rust types by `{COMMAND}`.\n\n{body}");
    if std::env::var_os("STACKFEUD_REGENERATE").is_some() {
        fs::write(FILE, &text).unwrap();
    }
    let committed = fs::read_to_string(FILE).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == text, "static/js/types/api.d.ts is stale: run `{COMMAND}` and commit the result");
}
