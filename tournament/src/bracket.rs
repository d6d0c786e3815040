//! A tournament's matches and standings, worked out from its record.

use crate::formats::{knockout, round_robin};
use crate::matches::{EntrantId, Match, MatchId};
use crate::record::{Format, Record};
use crate::standings::{self, Standing};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bracket {
    /// In an order in which they can be played. Byes are not among them, and a grand final's reset only once it is needed.
    pub matches: Vec<Match>,
    /// Who sits out which round of a round robin or a Swiss.
    pub byes: Vec<(u16, EntrantId)>,
    /// The best first. In a knockout, those who are still in come before those who are out. The removed are last.
    pub standings: Vec<Standing>,
    /// By entrant, where in `matches` their first undecided one is.
    next: Vec<Option<usize>>,
}

impl Bracket {
    /// Those who are `removed` come last, with no place. A knockout's places say how far each got, so there nobody
    /// moves up for that.
    pub(crate) fn of(format: Format, record: &Record, removed: impl Fn(EntrantId) -> bool) -> Bracket {
        let (mut matches, byes, places) = match format {
            Format::Single | Format::Double => {
                let knockout = knockout::play_out(record, format == Format::Double);
                (knockout.matches, Vec::new(), Some(knockout.places))
            }
            Format::RoundRobin => {
                let (matches, byes) = round_robin::schedule(record);
                (matches, byes, None)
            }
            Format::Swiss | Format::Arena => (record.paired_matches(), record.byes.clone(), None),
        };

        let (unplaced, mut standings): (Vec<_>, Vec<_>) =
            standings::tally(format, record, &matches).into_iter().partition(|row| removed(row.entrant));
        if let Some(places) = places {
            for standing in &mut standings {
                standing.place =
                    places.iter().find(|placed| placed.0 == standing.entrant).map(|placed| placed.1);
            }
            standings.sort_by_key(|standing| standing.place);
        } else {
            standings::rank(&mut standings);
        }
        standings.extend(unplaced);

        let mut next = record.by_entrant(None);
        for (at, game) in matches.iter_mut().enumerate().filter(|(_, game)| game.outcome.is_none()) {
            let is_next = |player: EntrantId| *next[player.index()].get_or_insert(at) == at;
            game.due =
                game.players.into_iter().flatten().map(is_next).filter(|&is_next| is_next).count() == 2;
        }
        Bracket { matches, byes, standings, next }
    }

    pub fn get(&self, id: MatchId) -> Option<&Match> {
        self.matches.iter().find(|game| game.id == id)
    }

    pub fn is_decided(&self) -> bool {
        self.matches.iter().all(|game| game.outcome.is_some())
    }

    /// The match that the entrant is playing, or will play next.
    pub fn next_of(&self, entrant: EntrantId) -> Option<&Match> {
        self.matches.get((*self.next.get(entrant.index())?)?)
    }

    /// A match that is due, and that the entrant's next one has to wait for.
    pub fn holding_up(&self, entrant: EntrantId) -> Option<&Match> {
        let mut game = self.next_of(entrant).filter(|next| !next.due)?;
        while !game.due {
            let earlier = |side: usize| match game.players[side] {
                Some(player) => self.next_of(player).filter(|next| next.id != game.id),
                None => self.get(game.sources[side]?.from),
            };
            game = (0..2).find_map(earlier)?;
        }
        Some(game)
    }
}
