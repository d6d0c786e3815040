//! `--quick-match-rules`: what a server's rated matches are played under.

use serde_json::{Map, Value, json};
use stackfeud_room::RoomKind;
use stackfeud_shared::protocol::{AllSettings, AllSettingsChange};

/// A rated match is between two people, on equal terms.
const FIXED: [&str; 6] = ["seats", "public", "winner_stays", "auto_handicap", "teams", "team_cancel"];

/// Reads `modern`, `league`, or a JSON object of room settings.
pub(crate) fn ladder_rules(text: &str) -> Result<AllSettings, String> {
    let fields: Map<String, Value> = match text.trim() {
        name @ ("modern" | "league") => Map::from_iter([("attack".into(), name.into())]),
        object => serde_json::from_str(object).map_err(
            |_| r#"expected modern, league, or room settings such as {"attack":"league","first_to":7}"#,
        )?,
    };
    let usual = RoomKind::ladder_settings();
    let known = json!(usual);
    for (name, value) in &fields {
        match known.get(name) {
            None => return Err(format!("{name}: there is no such setting")),
            Some(fixed) if FIXED.contains(&name.as_str()) && fixed != value => {
                return Err(format!("{name}: it is always {fixed} in a quick match"));
            }
            Some(_) => {}
        }
    }
    let change = AllSettingsChange::decode(&Value::Object(fields).to_string());
    change.and_then(|change| usual.changed(change)).map_err(|refusal| refusal.message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_stays_and_a_choice_keeps_what_it_does_not_name() {
        assert_eq!(ladder_rules("modern"), Ok(RoomKind::ladder_settings()));
        let league = ladder_rules(r#"{"attack":"league","win_by":2}"#).unwrap();
        assert!(league.extras().league && league.strict_lag);
        assert_eq!((league.basic.first_to, league.basic.win_by), (3, 2));
    }

    #[test]
    fn what_makes_no_sense_on_a_ladder_is_refused_by_name() {
        for (text, start) in [
            ("leage", "expected modern, league"),
            (r#"{"teams":2}"#, "teams: "),
            (r#"{"gravitee":200}"#, "gravitee: "),
            (r#"{"first_to":0}"#, "first_to: "),
            (r#"{"first_to":"many"}"#, "first_to: "),
        ] {
            assert!(ladder_rules(text).unwrap_err().starts_with(start), "{text}");
        }
    }
}
