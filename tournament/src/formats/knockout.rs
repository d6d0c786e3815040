//! Single and double elimination. A bye loses without a match, and drops like any loser.

use crate::matches::{EntrantId, Match, MatchId, Section, Source, Takes};
use crate::record::Record;

pub(crate) struct Knockout {
    /// Each comes after those that lead to it.
    pub(crate) matches: Vec<Match>,
    /// Of the champion and of those who are out. Those who went out in the same round share a place.
    pub(crate) places: Vec<(EntrantId, u16)>,
}

/// Someone who will be there, though it may not be known yet who.
#[derive(Clone, Copy)]
struct Contender {
    player: Option<EntrantId>,
    source: Option<Source>,
}

/// `None` is a bye.
type Line = Option<Contender>;

struct Builder<'a> {
    record: &'a Record,
    matches: Vec<Match>,
    /// Those who go out in each round, earliest first.
    exits: Vec<Vec<Line>>,
    losers_rounds: u16,
}

pub(crate) fn play_out(record: &Record, second_chance: bool) -> Knockout {
    let mut builder = Builder { record, matches: Vec::new(), exits: Vec::new(), losers_rounds: 0 };
    let seeded = |seed: usize| {
        record.seeds.get(seed).map(|seed| Contender { player: Some(seed.entrant), source: None })
    };
    let mut unbeaten: Vec<Line> = seed_order(record.seeds.len()).into_iter().map(seeded).collect();
    let (mut survivors, mut round) = (Vec::new(), 0);
    while unbeaten.len() > 1 {
        round += 1;
        let mut beaten;
        (unbeaten, beaten) = builder.play_round(Section::Winners, round, &unbeaten);
        if !second_chance {
            builder.exits.push(beaten);
            continue;
        }
        survivors = if round == 1 {
            beaten
        } else {
            rearrange(&mut beaten, round);
            let lines: Vec<_> = beaten.into_iter().zip(survivors).flat_map(<[Line; 2]>::from).collect();
            builder.play_losers_round(&lines)
        };
        if survivors.len() > 1 {
            survivors = builder.play_losers_round(&survivors);
        }
    }
    let champion = match (&unbeaten[..], &survivors[..]) {
        (&[Some(unbeaten)], &[Some(survivor)]) => builder.play_grand_final(unbeaten, survivor),
        _ => unbeaten[0],
    };
    builder.finish(champion)
}

/// Seeds from 0, so that neighbours meet and the best meet last: 0 3 1 2.
fn seed_order(entrants: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < entrants {
        let last = order.len() * 2 - 1;
        order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    order
}

/// Puts off rematches, by changing where a round's losers drop to.
fn rearrange(beaten: &mut [Line], round: u16) {
    let half = beaten.len() / 2;
    match round % 4 {
        2 => beaten.reverse(),
        3 => {
            beaten[..half].reverse();
            beaten[half..].reverse();
        }
        0 => beaten.rotate_left(half),
        _ => {}
    }
}

impl Builder<'_> {
    /// Neighbours meet. Gives the winners and the losers.
    fn play_round(&mut self, section: Section, round: u16, lines: &[Line]) -> (Vec<Line>, Vec<Line>) {
        let play = |(slot, pair): (u32, &[Line])| match (pair[0], pair[1]) {
            (Some(one), Some(other)) => {
                let (winner, loser) = self.play(MatchId { section, round, slot }, [one, other]);
                (Some(winner), Some(loser))
            }
            (one, other) => (one.or(other), None),
        };
        (0..).zip(lines.chunks_exact(2)).map(play).unzip()
    }

    fn play_losers_round(&mut self, lines: &[Line]) -> Vec<Line> {
        self.losers_rounds += 1;
        let (survivors, out) = self.play_round(Section::Losers, self.losers_rounds, lines);
        self.exits.push(out);
        survivors
    }

    fn play_grand_final(&mut self, unbeaten: Contender, survivor: Contender) -> Line {
        let (mut winner, mut loser) = self.play(MatchId::FINAL, [unbeaten, survivor]);
        if loser.player.is_some() && loser.player == unbeaten.player {
            (winner, loser) = self.play(MatchId::RESET, [loser, winner]);
        }
        self.exits.push(vec![Some(loser)]);
        Some(winner)
    }

    /// Gives the winner and the loser.
    fn play(&mut self, id: MatchId, contenders: [Contender; 2]) -> (Contender, Contender) {
        let sources = contenders.map(|contender| contender.source);
        for Source { from, takes } in sources.into_iter().flatten() {
            if let Some(earlier) = self.matches.iter_mut().rfind(|earlier| earlier.id == from) {
                match takes {
                    Takes::Winner => earlier.winner_to = Some(id),
                    Takes::Loser => earlier.loser_to = Some(id),
                }
            }
        }
        let game =
            Match { sources, ..self.record.match_of(id, contenders.map(|contender| contender.player)) };
        let winner = game.outcome.as_ref().and_then(|outcome| outcome.winner);
        let loser = winner.and(game.players.into_iter().find(|&player| player != winner).flatten());
        self.matches.push(game);
        let onwards = |player, takes| Contender { player, source: Some(Source { from: id, takes }) };
        (onwards(winner, Takes::Winner), onwards(loser, Takes::Loser))
    }

    fn finish(self, champion: Line) -> Knockout {
        let (mut places, mut place) = (Vec::new(), 1);
        for group in [vec![champion]].iter().chain(self.exits.iter().rev()) {
            places.extend(group.iter().flatten().filter_map(|out| Some((out.player?, place))));
            place += group.iter().flatten().count() as u16;
        }
        Knockout { matches: self.matches, places }
    }
}
