//! A mode together with its goal. Sprint and Dig come in several lengths, each with tables of its own.

use std::fmt;
use std::str::FromStr;

use crate::rules::Goal;
use crate::{Mode, Rules, UnknownMode};

/// Written as `sprint` with the mode's usual goal, and as `sprint-20` with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Course {
    mode: Mode,
    /// Absent for the usual one.
    goal: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownGoal(Mode);

impl Course {
    /// `goal` is in lines for Sprint and in rows for Dig. Without one, it is the mode's usual goal.
    pub fn new(mode: Mode, goal: Option<u32>) -> Result<Course, UnknownGoal> {
        let Some(goal) = goal else { return Ok(mode.into()) };
        let place = goals(mode).iter().position(|&known| u32::from(known) == goal);
        place.and_then(|place| Course::all_of(mode).nth(place)).ok_or(UnknownGoal(mode))
    }

    /// The usual one comes first.
    pub fn all_of(mode: Mode) -> impl Iterator<Item = Course> {
        let others = goals(mode).iter().skip(1).map(move |&goal| Course { mode, goal: Some(goal) });
        std::iter::once(mode.into()).chain(others)
    }

    /// The course of a solo mode that has exactly these rules.
    pub fn with_rules(mode: Mode, rules: &Rules) -> Option<Course> {
        Course::all_of(mode).find(|course| course.rules() == *rules)
    }

    pub fn mode(self) -> Mode {
        self.mode
    }

    /// `None` for the mode's usual goal.
    pub fn goal(self) -> Option<u8> {
        self.goal
    }

    pub fn rules(self) -> Rules {
        match (self.mode, self.goal) {
            (Mode::Sprint, Some(lines)) => Rules::steady(Goal::Lines(lines.into())),
            (Mode::Dig, Some(rows)) => Rules::steady(Goal::Dig { rows, at_once: 9 }),
            (mode, _) => mode.rules(),
        }
    }
}

/// The usual one comes first.
fn goals(mode: Mode) -> &'static [u8] {
    match mode {
        Mode::Sprint => &[40, 20, 100],
        Mode::Dig => &[18, 10, 100],
        _ => &[],
    }
}

impl From<Mode> for Course {
    fn from(mode: Mode) -> Course {
        Course { mode, goal: None }
    }
}

impl FromStr for Course {
    type Err = UnknownMode;

    fn from_str(name: &str) -> Result<Course, UnknownMode> {
        let mode = name.split_once('-').map_or(name, |(mode, _)| mode).parse()?;
        Course::all_of(mode).find(|course| course.to_string() == name).ok_or(UnknownMode)
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.goal {
            None => write!(f, "{}", self.mode),
            Some(goal) => write!(f, "{}-{goal}", self.mode),
        }
    }
}

impl fmt::Display for UnknownGoal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match goals(self.0) {
            [usual, short, long] => write!(f, "goal: for {} it must be {short}, {usual} or {long}", self.0),
            _ => write!(f, "goal: {} has none to choose; only sprint and dig do", self.0),
        }
    }
}

impl std::error::Error for UnknownGoal {}
