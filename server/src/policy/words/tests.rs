use super::*;

#[track_caller]
fn check(list: &str, refused: &[&str], passed: &[&str]) {
    let list = WordList::new(read_entries(list.lines()).unwrap().iter());
    let missed = Vec::from_iter(refused.iter().filter(|text| !list.refuses(text)));
    let wronged = Vec::from_iter(passed.iter().filter(|text| list.refuses(text)));
    assert!(missed.is_empty() && wronged.is_empty(), "missed {missed:?}, and refused {wronged:?}");
}

#[test]
fn a_russian_an_accented_and_a_japanese_word_are_caught_and_a_longer_russian_one_passes() {
    check(
        "дура\nétron\nばか",
        &[
            "ты ДУРА!",
            "д у р а",
            "дypa",
            "Étron",
            "quel e\u{301}tron",
            "l'étron",
            "ETRON",
            "お前はばかだよ",
            "ば か",
        ],
        &["процедура", "дуракаваляние", "métronome", "はかる", "ぱかぱか"],
    );
}

#[test]
fn case_width_spacing_and_look_alikes_are_seen_through() {
    let disguises = [
        "TOAD",
        "you t o a d",
        "t.o.a.d",
        "to-ad",
        "t'o'a'd",
        "ｔｏａｄ",
        "𝐭𝐨𝐚𝐝",
        "ⓣⓞⓐⓓ",
        "t0ad",
        "tоаd",
        "ΤΟΑD",
        "tôäd",
        "to\u{200b}ad",
        "t\u{336}o\u{336}a\u{336}d",
        "toooaaad",
        "toad's",
        "MrToad",
        "toad99",
        "xX_toad_Xx",
        "お前はtoadだ",
    ];
    check("toad", &disguises, &["toadstool", "Toady", "ptoad", "to add", "auto ad", "road", ""]);
    check("slime\nstraße", &["sIime", "SLlME", "s1ime", "STRASSE"], &["sublime"]);
    check("バカ", &["ﾊﾞｶ", "バ力"], &["ハカセ"]);
}

#[test]
fn ordinary_words_that_are_nearly_listed_ones_pass() {
    check(
        "ass\nbum\ngod\nhell\nfall\nshit",
        &["ass", "asssss", "hellll"],
        &["class", "assassin", "as", "as sad", "burn", "good", "he'll", "hello", "FAIL", "fail", "it's hit"],
    );
}

#[test]
fn a_korean_word_is_found_before_its_endings_but_not_across_two_words() {
    check(
        "바보\n시발\n!시발점",
        &["바보야", "이 바 보", "시발점 시발"],
        &["다시 발견", "시발점에서", "밥오"],
    );
}

#[test]
fn a_star_reaches_into_longer_words_and_a_mark_spares_one() {
    check(
        "дур*\n*toad*\n!toadstool\nばか\n!ばかり",
        &["дураки", "xtoadx", "ばかりばか"],
        &["процедура", "toadstool", "肉ばかり"],
    );
}

#[test]
fn an_entry_that_could_never_match_is_refused_by_name() {
    assert_eq!(read_entries("\u{feff}# ours\n\n toad \n".lines()).unwrap(), ["toad"]);
    assert_eq!(read_entries("toad\n***".lines()).unwrap_err(), r#""***" is not a word"#);
    assert!(read_entries("a\n".repeat(MAX_ENTRIES + 1).lines()).is_err());
}

#[test]
fn a_drawn_out_letter_ends_with_its_word() {
    check(
        "ass\ntoad\ntold",
        &["your ass sucks", "asss sucks", "a s s sucks", "YourAssSucks", "ass's", "t o o o a d", "toOoOad"],
        &["too old", "as sad", "pass ships"],
    );
}

/// Reading the rest of the text again at each letter would take minutes.
#[test]
fn a_check_is_linear_in_the_text() {
    let began = std::time::Instant::now();
    let text = "a".repeat(100_000);
    check("*ab*\n*a*\n!*aa*", &[&format!("{text}b")], &[]);
    check("*ab*\n*a*\n!*a*", &[], &[&text]);
    assert!(began.elapsed().as_secs() < 30);
}
