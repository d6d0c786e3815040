//! The little English that the server writes for people: in previews of links, and in posts to a webhook.

use stackfeud_shared::{Course, Mode, Ranking};

pub(crate) const DELETED_PLAYER: &str = "A deleted player";

/// `sprint-20` becomes `Sprint 20`.
pub(crate) fn course(course: Course) -> String {
    let name = course.to_string().replace('-', " ");
    let (first, rest) = name.split_at_checked(1).unwrap_or_default();
    first.to_uppercase() + rest
}

/// What the mode's table shows of a game.
pub(crate) fn result(mode: Mode, score: i64, ms: i64) -> String {
    match mode.ranking() {
        Some(Ranking::Time) => time(ms),
        Some(Ranking::Score) | None => format!("{score} points"),
    }
}

pub(crate) fn time(ms: i64) -> String {
    format!("{}:{:02}.{:03}", ms / 60_000, ms / 1000 % 60, ms % 1000)
}
