//! What is posted. One object serves everyone: Discord reads `content`, Slack reads `text`, and a script the rest.

use serde_json::{Value, json};
use stackfeud_shared::Course;

use crate::store::{StoredTournament, TournamentId};
use crate::wording;

/// Ties can put many on the podium, and Discord takes 2,000 characters.
const MOST_NAMES: usize = 8;

pub(crate) enum News {
    /// A game that heads its mode's table of all time.
    Record { course: Course, player: String, name: String, score: u32, ms: u32, replay: String },
    /// `podium` has the first three places, best first.
    TournamentOver { id: String, name: String, entrants: usize, podium: Vec<Placing> },
}

pub(crate) struct Placing {
    place: u16,
    name: String,
}

impl News {
    /// `None` for one in which no person was placed: it had too few entrants, or only bots.
    pub(crate) fn result_of(id: &TournamentId, stored: &StoredTournament) -> Option<News> {
        let placings = stored.placings();
        let has_person = placings.iter().any(|&(entrant, _)| !stored.people.get(entrant).bot);
        let podium = placings.iter().filter(|&&(_, place)| place <= 3).map(|&(entrant, place)| Placing {
            place,
            name: stored.people.get(entrant).name.clone().unwrap_or_else(|| wording::DELETED_PLAYER.into()),
        });
        (has_person && placings.len() > 1).then(|| News::TournamentOver {
            id: id.to_string(),
            name: stored.tournament.plan().name.clone(),
            entrants: placings.len(),
            podium: podium.take(MOST_NAMES).collect(),
        })
    }

    pub(super) fn to_json(&self, public_url: Option<&str>) -> Value {
        let (sentence, page, mut post) = match self {
            Self::Record { course, player, name, score, ms, replay } => {
                let (name, result) =
                    (inert(name), wording::result(course.mode(), (*score).into(), (*ms).into()));
                let sentence = format!("{name} set a new {} record: {result}", wording::course(*course));
                let facts = json!({
                    "event": "record", "mode": course.mode(), "goal": course.goal(), "player": player,
                    "name": name, "score": score, "ms": ms, "replay": replay,
                });
                (sentence, format!("replay/{replay}"), facts)
            }
            Self::TournamentOver { id, name, entrants, podium } => {
                let name = inert(name);
                let podium = podium.iter().map(|placing| (placing.place, inert(&placing.name)));
                let lines =
                    String::from_iter(podium.clone().map(|(place, name)| format!("\n#{place} {name}")));
                let sentence = format!("Results of {name} ({entrants} entrants):{lines}");
                let standings =
                    Vec::from_iter(podium.map(|(place, name)| json!({ "place": place, "name": name })));
                let facts = json!({
                    "event": "tournament", "tournament": id, "name": name, "entrants": entrants,
                    "standings": standings,
                });
                (sentence, format!("t/{id}"), facts)
            }
        };
        let url = public_url.map(|home| format!("{home}{page}"));
        let link = url.as_ref().map(|url| format!("\n{url}")).unwrap_or_default();
        post["content"] = json!(without_markdown(&sentence) + &link);
        post["allowed_mentions"] = json!({ "parse": [] });
        post["text"] = json!(sentence.replace('&', "&amp;") + &link);
        post["mrkdwn"] = json!(false);
        post["url"] = json!(url);
        post
    }
}

/// A player's text, with full-width look-alikes for what any chat program reads as a mention or a link.
fn inert(text: &str) -> String {
    text.replace('@', "＠").replace('<', "＜").replace('>', "＞").replace("://", "：//").replace("](", "]（")
}

fn without_markdown(text: &str) -> String {
    let escape = |c| r"\*_~`|#[]-".contains(c).then_some('\\');
    text.chars().flat_map(|c| escape(c).into_iter().chain([c])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_can_neither_ping_nor_format_nor_link() {
        let podium = ["@everyone", "<!channel> & <@U1>", "**[a](https://b.test)"];
        let podium = (1..).zip(podium).map(|(place, name)| Placing { place, name: name.into() }).collect();
        let news = News::TournamentOver { id: "t1".into(), name: "@here cup".into(), entrants: 5, podium };
        let post = news.to_json(Some("https://game.test/"));
        assert!(!post.to_string().contains(['@', '<', '>']), "{post}");
        assert_eq!(post["allowed_mentions"], json!({ "parse": [] }));
        let lines = |field: &str| Vec::from_iter(post[field].as_str().unwrap().lines());
        assert_eq!(lines("content")[3..], [r"\#3 \*\*\[a\]（https：//b.test)", "https://game.test/t/t1"]);
        assert_eq!(lines("text")[2], "#2 ＜!channel＞ &amp; ＜＠U1＞");
    }
}
