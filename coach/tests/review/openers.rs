//! Openers and T-spin set-ups, which leave overhangs on purpose, are not called blunders.

use stackfeud_coach::Verdict;
use stackfeud_shared::{Mode, Rules};

use crate::{board, drawn, judge, judge_picture, play};

/// Builds a picture in the order given, the second bag in lower case, and gives the verdict on each piece.
fn build(rules: &Rules, picture: &str, order: &str, then: &str) -> Vec<Verdict> {
    let mut board = board(rules, "", &(order.to_uppercase() + then));
    let verdict = |letter: char| {
        let placement = drawn(rules, &board, picture, letter);
        let verdict = judge(rules, &board, placement).verdict;
        play(rules, &mut board, placement);
        verdict
    };
    order.chars().map(verdict).collect()
}

fn mirrored(text: &str) -> String {
    let other = |letter: char| "LJSZljsz".find(letter).map_or(letter, |at| char::from(b"JLZSjlzs"[at]));
    text.chars().map(other).collect()
}

/// The worst verdict, under modern and league rules, and either way round.
fn worst(picture: &str, order: &str, then: &str) -> Verdict {
    let rows: Vec<String> =
        picture.split_whitespace().map(|row| mirrored(row).chars().rev().collect()).collect();
    let both_ways = |rules: Rules| {
        [
            build(&rules, picture, order, then),
            build(&rules, &rows.join(" "), &mirrored(order), &mirrored(then)),
        ]
        .concat()
    };
    [Mode::Versus.rules(), Rules::league()].into_iter().flat_map(both_ways).max().unwrap()
}

const DT_CANNON: &str = "
    ..ll....ss
    ...lzz.ssi
    jj.lTzzooi
    j..TTTIooi
    j...SSIZZi
    OO.SSLIJZZ
    OO.LLLIJJJ";

#[test]
fn the_openers_in_the_book_are_not_faulted() {
    let tki = "...JJJ.... L..ZZJS... LTTTZZSSOO LLTIIIISOO";
    let perfect_clear = "LLLI....SS LOOI...SST JOOI..ZZTT JJJI...ZZT";
    for (picture, order, then) in [
        (tki, "ILOSZJT", "ZOSLJIT"),
        (tki, "OLIZSJT", "TJLISZO"),
        (perfect_clear, "JZOTILS", "TILJOSZ"),
        (perfect_clear, "IZTSJOL", "OSZJLIT"),
        (DT_CANNON, "OLJISZTjiozls", "TOLJISZT"),
        (DT_CANNON, "IJZLSTOolzijs", "TSZOLJIT"),
    ] {
        assert!(worst(picture, order, then) <= Verdict::Good, "{order} in {picture}");
    }
}

#[test]
fn openers_that_are_not_in_the_book_are_no_blunders() {
    let double = "..OO.....I L.OO....JI LZZ...SSJI LLZZ.SSJJI";
    let triple = "OO..ooji.. OO..ooji.. I...ljji.T I.lllJLiTT I..SSJLZZT I.SSJJLLZZ";
    for (picture, order, then) in [(double, "IJLSZO", "TOLJISZT"), (triple, "IOJLSZTijlo", "SZTOLJIT")] {
        assert!(worst(picture, order, then) < Verdict::Blunder, "{order} in {picture}");
    }
}

#[test]
fn a_hole_within_the_outline_of_an_opener_is_not_excused() {
    let judgement = judge_picture(&Mode::Versus.rules(), "....oo.... ....oo.... .IIII.JJJ.", "OSZLJT");
    assert_eq!(judgement.opener, None);
    assert!(judgement.verdict >= Verdict::Inaccuracy, "{judgement:?}");
}

#[test]
fn roofs_for_a_t_that_is_not_yet_in_sight_are_no_mistakes() {
    for picture in [
        "..oo...... ..oo...... JJJ...JJJJ JJJJ.JJJJJ",
        "J..zz..... J...zzJJJJ JJ.JJJJJJJ JJJJJJJJJ. JJJJJJJJJ. JJJJJJJJJ.",
        // A triple, and a double that leaves a second one.
        "jj........ j......... j.JJJJJJJJ J..JJJJJJJ J.JJJJJJJJ",
        "jj........ j......... j.JJJJJJJJ J..JJJJJJJ J..JJJJJJJ",
    ] {
        let letter = picture.chars().find(|cell| cell.is_lowercase()).unwrap().to_ascii_uppercase();
        let judgement = judge_picture(&Mode::Versus.rules(), picture, &format!("{letter}LISOJ"));
        assert!(
            judgement.verdict <= Verdict::Inaccuracy && judgement.opener.is_none(),
            "{judgement:?} for {picture}"
        );
    }
}
