//! Seeded games in virtual time, with no server: for measuring how well the levels play.

use std::cmp::Ordering;

use stackfeud_shared::replay::{BoardRecord, Round};
use stackfeud_shared::time::MAX_TICKS;
use stackfeud_shared::{Action, Board, Dealer, Event, Garbage, Handicaps, Log, Rules, Seat, Setup};

use crate::Level;
use crate::search::Search;
use crate::steering::{Manner, Steering, Step, TICK_MS};

/// Plays alone until the game ends or `enough` says so, and gives the last board.
pub fn solo(
    rules: &Rules,
    level: Level,
    manner: Manner,
    seed: u64,
    mut enough: impl FnMut(&Board) -> bool,
) -> Board {
    let mut dealer = dealer(rules, seed);
    let mut side = Side::new(level, manner, Board::new(rules, dealer.setup(rules)), seed);
    while side.board.ending().is_none() && !enough(&side.board) {
        side.tick(rules, &mut dealer);
    }
    side.board
}

/// One round between two levels.
pub struct Duel {
    pub boards: [Board; 2],
    /// As a replay would hold it.
    pub round: Round,
}

impl Duel {
    pub fn play(rules: &Rules, levels: [Level; 2], seed: u64) -> Duel {
        Duel::handicapped(rules, levels, Default::default(), seed)
    }

    /// The `round` records only the handicaps of attack.
    pub fn handicapped(rules: &Rules, levels: [Level; 2], handicaps: [Handicaps; 2], seed: u64) -> Duel {
        let mut dealer = dealer(rules, seed).with_rows_to_dig(handicaps[0].rows.max(handicaps[1].rows));
        let setup = Setup { duel: true, ..dealer.setup(rules) };
        let mut sides = [0, 1].map(|n| {
            let board = Board::handicapped(rules, handicaps[n], setup.clone());
            Side::new(levels[n], levels[n].manner(), board, 2 * seed + n as u64)
        });
        while sides.iter().all(|side| side.board.ending().is_none() && side.board.tick() < MAX_TICKS) {
            let events = sides.each_mut().map(|side| side.tick(rules, &mut dealer));
            for (from, events) in Seat::each(events) {
                let target = &mut sides[1 - from.index()];
                for event in events {
                    if let Event::Attacked(attack) = event {
                        let (id, hole) = (target.received.len() as u32 + 1, dealer.hole());
                        let garbage = Garbage { id, from, ack: attack.ack, lines: attack.lines, hole };
                        target.board.offer(garbage);
                        target.received.push(garbage);
                    }
                }
            }
        }
        let boards = sides.iter().map(Side::record).collect();
        let round = Round { pieces: dealer.dealt(), dig_holes: setup.dig_holes, pauses: Vec::new(), boards };
        Duel { boards: sides.map(|side| side.board), round }
    }

    /// The index of the survivor, or `None` for a draw.
    pub fn winner(&self) -> Option<usize> {
        match self.boards[0].ending().is_none().cmp(&self.boards[1].ending().is_none()) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        }
    }
}

/// Round after round between two levels, as in a room with auto handicap. Gives each round's handicaps and winner.
/// `limit` is applied to every new handicap.
pub fn with_auto_handicap(
    rules: &Rules,
    levels: [Level; 2],
    limit: fn(Handicaps) -> Handicaps,
    first_seed: u64,
) -> impl Iterator<Item = ([Handicaps; 2], Option<usize>)> {
    let mut next = [Handicaps::default(); 2];
    (first_seed..).map(move |seed| {
        let handicaps = next;
        let winner = Duel::handicapped(rules, levels, handicaps, seed).winner();
        if let Some(winner) = winner {
            next[winner] = limit(handicaps[winner].after_win());
            next[1 - winner] = limit(handicaps[1 - winner].after_loss());
        }
        (handicaps, winner)
    })
}

struct Side {
    board: Board,
    steering: Steering,
    search: Search,
    received: Vec<Garbage>,
    log: Log,
}

impl Side {
    fn new(level: Level, manner: Manner, board: Board, seed: u64) -> Side {
        Side {
            board,
            steering: Steering::new(manner, seed),
            search: level.search(),
            received: Vec::new(),
            log: Log::default(),
        }
    }

    fn tick(&mut self, rules: &Rules, dealer: &mut Dealer) -> Vec<Event> {
        let mut events = Vec::new();
        let now = f64::from(self.board.tick()) * TICK_MS;
        while self.apply(rules, Action::Seen, &mut events) {}
        while let Some(step) = self.steering.poll(rules, &self.board, now) {
            match step {
                Step::Ask(question) => {
                    self.steering.advise(question.number, self.search.run(rules, &question.position))
                }
                Step::Press(key) => _ = self.apply(rules, Action::Press(key), &mut events),
            }
        }
        self.board.close_tick(rules, &mut events);
        dealer.top_up(rules, &mut self.board);
        events
    }

    fn apply(&mut self, rules: &Rules, action: Action, events: &mut Vec<Event>) -> bool {
        let admitted = self.board.apply(rules, action, events);
        if admitted {
            self.log.push(self.board.tick() + 1, action);
        }
        admitted
    }

    fn record(&self) -> BoardRecord {
        BoardRecord {
            handicap: self.board.handicaps().attack,
            log: self.log.clone(),
            garbage: self.received.clone(),
            ticks: self.board.tick(),
            ending: self.board.ending(),
            digest: BoardRecord::digest(&self.log, &self.board),
        }
    }
}

fn dealer(rules: &Rules, seed: u64) -> Dealer {
    let mut bytes = [0; 32];
    bytes[..8].copy_from_slice(&seed.to_le_bytes());
    Dealer::new(rules, bytes)
}
