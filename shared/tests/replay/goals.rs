//! Sprint and Dig with their other goals. The files in `goals/` were recorded by a server, and every later release
//! must verify them as they are.

use stackfeud_shared::replay::Replay;
use stackfeud_shared::rules::Goal;
use stackfeud_shared::{Course, Mode};

#[test]
fn a_recorded_game_verifies_as_its_course_in_the_format_of_release_1() {
    for name in ["sprint-20", "dig-10"] {
        let path = format!("{}/tests/replay/goals/{name}.json", env!("CARGO_MANIFEST_DIR"));
        let replay = Replay::read(&std::fs::read(path).unwrap()).unwrap();
        assert_eq!((replay.verify(), replay.follows_its_mode()), (Ok(()), true));
        assert_eq!(Course::with_rules(replay.mode, &replay.rules), Some(name.parse().unwrap()));
    }
}

#[test]
fn a_goal_that_has_no_table_does_not_pass_as_the_mode() {
    let rules = Mode::Sprint.rules().with(|rules| rules.goal = Goal::Lines(21)).unwrap();
    assert!(!Replay { rules, ..super::fixture("sprint") }.follows_its_mode());
    assert!("sprint-21".parse::<Course>().is_err());
}

#[test]
fn naming_the_usual_goal_gives_the_usual_rules() {
    for mode in [Mode::Sprint, Mode::Dig] {
        let usual = match mode.rules().goal {
            Goal::Lines(lines) => lines,
            Goal::Dig { rows, .. } => rows.into(),
            other => panic!("{other:?}"),
        };
        assert_eq!(Course::new(mode, Some(usual)), Ok(mode.into()));
    }
}
