//! What a player may be called.

use stackfeud_shared::{ChatText, PlayerName, TextError};

fn name(text: &str) -> Result<String, TextError> {
    PlayerName::new(text).map(|name| name.to_string())
}

#[test]
fn a_name_in_any_script_is_kept_as_typed() {
    for text in ["A", "<b>Ada</b>", "'; DROP TABLE--", "김민준", "さくら", "مریم\u{200c}خانم", "Ada L.", "👩‍👩‍👧"]
    {
        assert_eq!(name(text).unwrap(), text);
    }
}

#[test]
fn a_name_is_trimmed_and_composed() {
    assert_eq!(name(" \u{3000}Ada\u{a0}\n").unwrap(), "Ada");
    assert_eq!(name("Zoe\u{308}").unwrap(), "Zoë");
    assert_eq!(name("\u{1100}\u{1175}\u{11b7}").unwrap(), "김");
}

#[test]
fn length_counts_graphemes_under_a_cap_on_bytes() {
    for grapheme in ["a", "김", "🇰🇷", "कि"] {
        assert!(name(&grapheme.repeat(20)).is_ok(), "{grapheme}");
        assert_eq!(name(&grapheme.repeat(21)), Err(TextError::TooLong(20)), "{grapheme}");
    }
    assert_eq!(name(&format!("x{}", "\u{301}".repeat(200))), Err(TextError::TooManyBytes(200)));
}

#[test]
fn a_name_needs_something_visible() {
    for text in ["", "   ", "\u{200b}", "\u{3164}", "\u{2800}\u{feff}"] {
        assert_eq!(name(text), Err(TextError::Empty), "{text:?}");
    }
}

#[test]
fn controls_and_direction_overrides_are_refused_in_names_and_chat() {
    for forbidden in
        ['\0', '\n', '\t', '\u{1b}', '\u{7f}', '\u{9b}', '\u{2028}', '\u{202d}', '\u{202e}', '\u{2067}']
    {
        let text = format!("A{forbidden}da");
        assert_eq!(name(&text), Err(TextError::Forbidden(forbidden)));
        assert_eq!(ChatText::new(&text), Err(TextError::Forbidden(forbidden)));
    }
}

#[test]
fn names_that_differ_in_case_width_or_unseen_characters_fold_together() {
    let folded = |text| PlayerName::new(text).unwrap().folded();
    for (one, other) in
        [("Ada", "aDA"), ("Ada", "Ａｄａ"), ("Ada", "A\u{200b}da"), ("Straße", "STRASSE"), ("οδος", "ΟΔΟΣ")]
    {
        assert_eq!(folded(one), folded(other));
    }
    assert_ne!(folded("Ada"), folded("Adá"));
}

#[test]
fn a_name_cannot_be_deserialized_past_the_checks() {
    assert!(serde_json::from_str::<PlayerName>(r#""A\u202eda""#).is_err());
}

#[test]
fn new_text_loses_what_draws_as_nothing_and_a_stored_name_still_loads() {
    assert_eq!(PlayerName::chosen("Ada \u{fffc}"), PlayerName::new("Ada"));
    for blank in ["\u{fffc}", "\u{fff9}\u{fffa} \u{fffb}"] {
        assert_eq!(PlayerName::chosen(blank), Err(TextError::Empty));
        assert_eq!(ChatText::new(blank), Err(TextError::Empty));
        assert_eq!(PlayerName::new(blank).unwrap().as_str(), blank);
    }
}
