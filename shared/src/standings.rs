//! Who won a round, and a match of several.

use std::cmp::Reverse;

use crate::Tick;

/// How far a board has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub tick: Tick,
    pub ended: bool,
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

/// The rounds of a match so far.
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

    /// The last round's winner comes first, whatever the score: so leaving while ahead still loses.
    pub fn places(&self) -> Vec<u8> {
        let merit =
            self.wins.iter().zip(&self.last_places).map(|(&wins, &last)| (last == 1, wins, Reverse(last)));
        places(&merit.collect::<Vec<_>>())
    }
}

fn places<T: Ord>(merit: &[T]) -> Vec<u8> {
    merit.iter().map(|own| 1 + merit.iter().filter(|&other| other > own).count() as u8).collect()
}
