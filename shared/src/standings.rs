//! Who won a round, and a match of several.

use std::cmp::Reverse;

use crate::{Board, Ending, Rules, Seat, Tick};

/// The most teams in one match.
pub const MAX_TEAMS: u8 = 4;

/// How far a board has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub tick: Tick,
    pub ended: bool,
}

/// What a board has to show for its round so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Showing {
    progress: Progress,
    /// It was standing when a time limit ran out.
    lasted: bool,
    attack: u32,
    lines: u32,
}

impl Showing {
    pub fn of(rules: &Rules, board: &Board) -> Showing {
        Showing {
            progress: Progress { tick: board.tick(), ended: board.ending().is_some() },
            lasted: rules.extras().most_attack_wins && board.ending() == Some(Ending::Finished),
            attack: board.stats().attack,
            lines: board.stats().lines,
        }
    }
}

/// For a round that did not run into a time limit.
impl From<Progress> for Showing {
    fn from(progress: Progress) -> Showing {
        Showing { progress, lasted: false, attack: 0, lines: 0 }
    }
}

/// Each board's place, or `None` while the round is open.
///
/// Ends compare by board tick, never by when the server learnt of them. So the last board standing has won
/// only once it has itself got through the tick of the last end. Boards that end in one tick share a place.
pub fn round_places(boards: &[Progress]) -> Option<Vec<u8>> {
    let mut standing = boards.iter().filter(|board| !board.ended);
    if let Some(survivor) = standing.next() {
        let outlived_all = boards.iter().all(|other| other.tick <= survivor.tick);
        if boards.len() == 1 || standing.next().is_some() || !outlived_all {
            return None;
        }
    }
    Some(places(&boards.iter().map(|board| (!board.ended, board.tick)).collect::<Vec<_>>()))
}

/// Which seats win together. A duel is two sides of one seat, a free-for-all many, and a solo game one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sides {
    by_seat: Vec<u8>,
    count: usize,
    teams: Vec<u8>,
}

impl Sides {
    /// Deals the seats to at most `most_sides` sides, one after another.
    pub fn in_turn(seats: usize, most_sides: usize) -> Sides {
        let count = seats.min(most_sides.max(1));
        Sides { by_seat: (0..seats).map(|seat| (seat % count) as u8).collect(), count, teams: Vec::new() }
    }

    /// One side for each team that has a seat. `teams` is by seat.
    pub fn of_teams(teams: &[u8]) -> Sides {
        let mut in_play = Vec::new();
        let mut side_of = |team: &u8| {
            let side = in_play.iter().position(|other| other == team).unwrap_or(in_play.len());
            in_play.extend((side == in_play.len()).then_some(*team));
            side as u8
        };
        let by_seat = teams.iter().map(&mut side_of).collect();
        Sides { by_seat, count: in_play.len(), teams: teams.to_vec() }
    }

    /// Each seat's team, as the lobby numbers them. It is empty in a match without teams.
    pub fn teams(&self) -> &[u8] {
        &self.teams
    }

    /// Whether any side has several seats.
    pub fn has_mates(&self) -> bool {
        self.count < self.by_seat.len()
    }

    /// Whether two seats are of one side, as a seat is with itself.
    pub fn are_together(&self, one: Seat, other: Seat) -> bool {
        self.by_seat[one.index()] == self.by_seat[other.index()]
    }

    /// Each seat's side, counted from 0.
    pub fn by_seat(&self) -> &[u8] {
        &self.by_seat
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Two sides of one seat each.
    pub fn is_duel(&self) -> bool {
        self.by_seat == [0, 1]
    }

    /// The seats of every other side.
    pub fn rivals_of(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        let own = self.by_seat[seat.index()];
        Seat::each(&self.by_seat).filter(move |&(_, &side)| side != own).map(|(seat, _)| seat)
    }

    /// Whether the seat has more than one board to attack.
    pub fn has_choice_of_target(&self, seat: Seat) -> bool {
        self.rivals_of(seat).nth(1).is_some()
    }

    /// Gives each seat the value of its side.
    pub fn to_seats<T: Copy>(&self, by_side: &[T]) -> Vec<T> {
        self.by_seat.iter().map(|&side| by_side[usize::from(side)]).collect()
    }

    /// For each side, whether `holds` is true of all its seats.
    pub fn all(&self, holds: impl Fn(Seat) -> bool) -> Vec<bool> {
        let mut by_side = vec![true; self.count];
        Seat::each(&self.by_seat).for_each(|(seat, &side)| by_side[usize::from(side)] &= holds(seat));
        by_side
    }

    /// How far each side has got, for [`round_places`]. A side ends when its last board does.
    pub fn progress(&self, boards: impl IntoIterator<Item = Progress>) -> Vec<Progress> {
        let mut sides = vec![Progress { tick: 0, ended: true }; self.count];
        for (&side, board) in self.by_seat.iter().zip(boards) {
            let side = &mut sides[usize::from(side)];
            *side = Progress { tick: side.tick.max(board.tick), ended: side.ended && board.ended };
        }
        sides
    }

    /// Each side's place, or `None` while the round is open. `boards` is by seat.
    ///
    /// Sides that last until a time limit come first, by the attack and then the lines of all their boards.
    pub fn round_places(&self, boards: &[Showing]) -> Option<Vec<u8>> {
        let progress = self.progress(boards.iter().map(|board| board.progress));
        let fell = self.all(|seat| !boards[seat.index()].lasted);
        let lasting = fell.iter().filter(|&&fell| !fell).count();
        if lasting == 0 {
            return round_places(&progress);
        }
        // A board that lags may yet last, or add to its side's attack.
        if progress.iter().zip(&fell).any(|(side, &fell)| !side.ended && (fell || lasting > 1)) {
            return None;
        }
        let mut keys: Vec<_> =
            progress.iter().zip(fell).map(|(side, fell)| (!fell, side.tick, 0, 0)).collect();
        for (&side, board) in self.by_seat.iter().zip(boards) {
            if let (true, _, attack, lines) = &mut keys[usize::from(side)] {
                *attack += u64::from(board.attack);
                *lines += u64::from(board.lines);
            }
        }
        Some(places(&keys))
    }
}

/// The rounds of a match so far. It counts by side, which is by seat where everyone plays alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    wins: Vec<u8>,
    last_places: Vec<u8>,
}

impl Series {
    pub fn new(seats: usize) -> Series {
        Series { wins: vec![0; seats], last_places: vec![1; seats] }
    }

    /// Counts a round. A shared first place is a draw, and scores for no one.
    pub fn record(&mut self, places: Vec<u8>) {
        if places.iter().filter(|&&place| place == 1).count() == 1 {
            for (wins, &place) in self.wins.iter_mut().zip(&places) {
                *wins = wins.saturating_add(u8::from(place == 1));
            }
        }
        self.last_places = places;
    }

    pub fn wins(&self) -> &[u8] {
        &self.wins
    }

    /// Whether the rounds so far settle the match. One round settles first-to-1, even as a draw.
    pub fn is_decided(&self, first_to: u8, win_by: u8) -> bool {
        let mut wins = self.wins.clone();
        wins.sort_unstable_by_key(|&wins| Reverse(wins));
        let (most, next) = (wins.first().copied().unwrap_or(0), wins.get(1).copied().unwrap_or(0));
        (first_to, win_by) == (1, 1) || (most >= first_to && most - next >= win_by)
    }

    /// The places at the end of a match. `forfeited` says who gave up the last round.
    ///
    /// Of those who did not, whoever has won most rounds comes first. So leaving while ahead loses, and a match
    /// that is cut short goes by its score, with a draw if that is level.
    pub fn final_places(&self, forfeited: &[bool]) -> Vec<u8> {
        let sides = || self.wins.iter().copied().zip(self.last_places.iter().copied());
        // Equal wins are ordered by the last round, except that a side which drew level by winning it shares the place.
        let mut winners = sides().filter(|&(_, last)| last == 1);
        let winners_score = winners.next().filter(|_| winners.next().is_none()).map(|(wins, _)| wins);
        let first_place_key = |((wins, last), &forfeited): ((u8, u8), &bool)| {
            let tie_break = if Some(wins) == winners_score { 1 } else { last };
            (last == 1 || !forfeited).then_some((wins, Reverse(tie_break)))
        };
        let keys: Vec<_> = sides().zip(forfeited).map(first_place_key).collect();
        let best = keys.iter().max();
        let sort_keys = sides().zip(&keys).map(|((wins, last), key)| {
            if Some(key) == best { (true, 0, Reverse(0)) } else { (false, wins, Reverse(last)) }
        });
        places(&sort_keys.collect::<Vec<_>>())
    }

    /// The places with the last round's winner first, whatever the score. That is right for a match that was
    /// played to its end or forfeited; [`final_places`](Self::final_places) also covers one that was cut short.
    pub fn places(&self) -> Vec<u8> {
        let sort_keys =
            self.wins.iter().zip(&self.last_places).map(|(&wins, &last)| (last == 1, wins, Reverse(last)));
        places(&sort_keys.collect::<Vec<_>>())
    }
}

fn places<T: Ord>(sort_keys: &[T]) -> Vec<u8> {
    sort_keys.iter().map(|own| 1 + sort_keys.iter().filter(|&other| other > own).count() as u8).collect()
}
