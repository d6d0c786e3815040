//! Rules that make no sense are refused, with the name of the field at fault.

use serde_json::{Value, json};
use stackfeud_shared::protocol::{ClientMessage, RoomSettings};
use stackfeud_shared::rules::Preset;
use stackfeud_shared::{Mode, Rules};

#[test]
fn every_shipped_rule_set_is_accepted_and_survives_being_written() {
    for rules in Mode::ALL.map(Mode::rules).into_iter().chain(Preset::ALL.map(Preset::versus)) {
        assert_eq!(serde_json::from_value::<Rules>(json!(rules)).unwrap(), rules);
    }
}

#[test]
fn a_rule_set_is_refused_by_field() {
    for (pointer, value, field) in [
        ("/rotation", json!("ars"), "rotation"),
        ("/previews", json!(500), "previews"),
        ("/previews", json!(8), "previews"),
        ("/lock/delay/ticks", json!(-1), "lock.delay.ticks"),
        ("/lock/delay/ticks", json!(0), "lock.delay.ticks"),
        ("/versus/garbage_delay", json!(-20), "garbage_delay"),
        ("/versus/garbage_cap", json!(0), "garbage_cap"),
        ("/height", json!(41), "height"),
        ("/visible", json!(40), "visible"),
        ("/spawn/column", json!(9), "spawn.column"),
        ("/gravity_us", json!([1000, 0]), "gravity_us"),
        ("/levels/up", json!({"lines": 0}), "levels.up"),
        ("/goal", json!({"dig": {"rows": 18, "at_once": 30}}), "goal.dig.at_once"),
        ("/hold", json!("yes"), "hold"),
    ] {
        let mut rules = json!(Mode::Versus.rules());
        *rules.pointer_mut(pointer).unwrap() = value;
        let refusal = serde_json::from_value::<Rules>(rules).unwrap_err().to_string();
        assert!(refusal.contains(&format!("{field}: ")), "{pointer}: {refusal}");
    }
}

/// What a new room makes of a message with these settings.
fn room(message: &Value) -> Result<RoomSettings, String> {
    match serde_json::from_str(&message.to_string()).map_err(|error| error.to_string())? {
        ClientMessage::CreateRoom { settings, .. } | ClientMessage::Configure(settings) => {
            RoomSettings::default().changed(settings).map_err(|error| error.to_string())
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn room_settings_are_refused_by_field() {
    for (field, value) in [
        ("rotation", json!("ars")),
        ("preset", json!("retro")),
        ("previews", json!(500)),
        ("previews", json!(8)),
        ("garbage_delay", json!(-1)),
        ("garbage_delay", json!(601)),
        ("garbage_cap", json!(0)),
        ("seats", json!(1)),
        ("seats", json!(101)),
        ("first_to", json!(0)),
        ("win_by", json!(1.5)),
        ("public", json!("yes")),
    ] {
        for kind in ["create_room", "configure"] {
            let refusal = room(&json!({"type": kind, "mode": "versus", field: value})).unwrap_err();
            assert!(refusal.starts_with(&format!("{field}: ")), "{kind} {field}: {refusal}");
        }
    }
}

#[test]
fn any_preset_can_be_the_rules_of_a_room() {
    for preset in Preset::ALL {
        let settings = room(&json!({"type": "create_room", "mode": "versus", "preset": preset})).unwrap();
        assert_eq!(settings.rules().unwrap(), preset.versus());
    }
}

#[test]
fn an_unknown_mode_is_told_the_known_ones() {
    let refusal = room(&json!({"type": "create_room", "mode": "zen"})).unwrap_err();
    assert!(Mode::ALL.iter().all(|mode| refusal.contains(mode.as_str())), "{refusal}");
}
