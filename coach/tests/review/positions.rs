//! Verdicts and reasons in single positions.

use stackfeud_bot::moves::Placement;
use stackfeud_coach::{Decision, Opinion, Reason, Verdict};
use stackfeud_shared::{Kind, Mode, Piece, Rules};

use crate::{board, drawn, judge, judge_picture, play};

fn assert_faulted(rules: &Rules, picture: &str, queue: &str, reason: Reason) {
    let judgement = judge_picture(rules, picture, queue);
    assert!(judgement.verdict >= Verdict::Inaccuracy, "{judgement:?} for {picture}");
    assert_eq!(judgement.reason, Some(reason), "{picture}");
}

#[test]
fn the_other_rotation_onto_the_suggested_cells_is_best() {
    let rules = Mode::Sprint.rules();
    for (kind, queue) in [(Kind::S, "SSOTLJ"), (Kind::Z, "ZZOTLJ"), (Kind::I, "IIOTLJ")] {
        let board = board(&rules, "LL..OO.JJJ", queue);
        let decision = Decision::of(&rules, &board).unwrap();
        let opinion = Opinion::of(&rules, &decision).unwrap();
        let Placement { piece, spin } = opinion.suggestion();
        let turned = Piece::covering(kind, piece.orientation.after(2), piece.cells()).unwrap();
        assert_ne!(turned, piece);
        let judgement = opinion.judge(Placement { piece: turned, spin }).unwrap();
        assert_eq!((judgement.verdict, judgement.loss, judgement.reason), (Verdict::Best, 0, None));
    }
}

#[test]
fn a_fault_is_named_for_what_it_did() {
    let (versus, sprint, dig) = (Mode::Versus.rules(), Mode::Sprint.rules(), Mode::Dig.rules());
    assert_faulted(&sprint, "...oo..... ...oo..... JJJ.LLLSS. JJJ.LLLSS.", "OTLJSZ", Reason::CoveredHole);
    let slot = "........t. .......ttt LL.....SSS L...JJJJJJ LL.JJJJJJJ";
    assert_faulted(&versus, slot, "TTOSZO", Reason::MissedTSpinDouble);
    let well = "iiii...... JJJLLLOOS. JJJLLLOOS. JJJLLLOOS. JJJLLLOOS. JJJLLLOOS.";
    assert_faulted(&versus, well, "ISOSZO", Reason::MissedQuad);
    let well = "........oo ........oo JJJLLLOOS. JJJLLLOOS. JJJLLLOOS. JJJLLLOOS.";
    assert_faulted(&versus, well, "OLJISZ", Reason::BlockedWell);
    assert_faulted(
        &versus,
        "oo........ oo........ JJJLLLSS.. JJJLLLSS..",
        "OSZSZT",
        Reason::MissedPerfectClear,
    );
    let garbage = "iiii...... GGGGGGG.GG GGGGGGG.GG GGGGGGG.GG GG.GGGGGGG";
    assert_faulted(&dig, garbage, "ISOSZO", Reason::MissedDig);
}

#[test]
fn a_plain_clear_that_ends_a_chain_broke_back_to_back() {
    let rules = Mode::Versus.rules();
    let well = ["JJJLLLOOS."; 6].join(" ");
    let mut board = board(&rules, &well, "ILOJITSZ");
    let quad = drawn(&rules, &board, &[".........i"; 4].join(" "), 'i');
    play(&rules, &mut board, quad);
    let burn = drawn(&rules, &board, "........ll .........l .........l", 'l');
    assert_eq!(judge(&rules, &board, burn).reason, Some(Reason::BrokeBackToBack));
}

#[test]
fn the_same_placement_is_judged_by_the_aim_of_the_mode() {
    let roof = "..oo...... ..oo...... JJJ...JJJJ JJJJ.JJJJJ";
    assert!(judge_picture(&Mode::Versus.rules(), roof, "OLISOJ").verdict <= Verdict::Good);
    assert!(judge_picture(&Mode::Sprint.rules(), roof, "OLISOJ").verdict > Verdict::Good);
}

#[test]
fn pieces_beyond_the_previews_change_nothing() {
    let (rules, picture) =
        (Mode::Versus.rules(), "oo........ oo........ JJJLLLOOS. JJJLLLOOS. JJJLLLOOS. JJJLLLOOS.");
    let seen = judge_picture(&rules, picture, "OSZLJS");
    assert_eq!(judge_picture(&rules, picture, "OSZLJSIIII"), seen);
    assert_eq!(judge_picture(&rules, picture, "OSZLJSTZZZ"), seen);
}

#[test]
fn a_piece_that_is_not_to_be_had_gets_no_verdict() {
    let rules = Mode::Versus.rules();
    let board = board(&rules, "", "OSZLJT");
    let decision = Decision::of(&rules, &board).unwrap();
    let placement = drawn(&rules, &board, "iiii......", 'i');
    assert_eq!(Opinion::of(&rules, &decision).unwrap().judge(placement), None);
}
