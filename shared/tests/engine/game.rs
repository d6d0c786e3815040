//! A board set up from a drawing, and played from a string of keys.

use stackfeud_shared::{
    Action, Board, Dealer, Event, Field, Garbage, Key, Kind, Piece, Pieces, Rules, Seat, Setup, Tick,
};

pub struct Game {
    pub rules: Rules,
    pub board: Board,
    pub events: Vec<Event>,
    offered: u32,
}

impl Game {
    /// `rows` are drawn top first, the last on the floor. `pieces` repeat for as long as any test plays.
    pub fn new(rules: Rules, pieces: &str, rows: &[&str]) -> Game {
        Game::with(rules, pieces, rows, Setup::default())
    }

    pub fn with(rules: Rules, pieces: &str, rows: &[&str], setup: Setup) -> Game {
        let setup = Setup {
            pieces: Pieces::try_from(pieces.repeat(1000)).unwrap(),
            field: Some(Field::from_rows(rules.height, rows.iter().rev()).unwrap()),
            ..setup
        };
        Game { board: Board::new(&rules, setup), rules, events: Vec::new(), offered: 0 }
    }

    /// Presses all of `keys` in one tick: `<` `>` shift, `v` down a row, `V` down to the floor, `!` hard drop,
    /// `x` clockwise, `z` anticlockwise, `a` half turn, `c` hold.
    pub fn tick(&mut self, keys: &str) -> &mut Game {
        let actions = keys.chars().map(|letter| Action::Press(Key::ALL["<>vV!xzac".find(letter).unwrap()]));
        self.board.step(&self.rules, actions, &mut self.events);
        self
    }

    /// One tick for each word.
    pub fn play(&mut self, words: &str) -> &mut Game {
        for keys in words.split_whitespace() {
            self.tick(keys);
        }
        self
    }

    pub fn wait(&mut self, ticks: Tick) -> &mut Game {
        for _ in 0..ticks {
            self.tick("");
        }
        self
    }

    /// Runs empty ticks until `done`, and returns how many it took.
    pub fn ticks_until(&mut self, done: impl Fn(&Game) -> bool) -> Tick {
        for ticks in 0..100_000 {
            if done(self) {
                return ticks;
            }
            self.tick("");
        }
        panic!("it never happened");
    }

    pub fn ticks_until_lock(&mut self) -> Tick {
        let pieces = self.pieces();
        self.ticks_until(|game| game.pieces() > pieces)
    }

    /// Puts garbage on the meter in the open tick, from a sender that has seen all of this board's attacks.
    pub fn receive(&mut self, lines: u16, hole: u8) -> &mut Game {
        let ack = self.sent().len() as u32;
        self.receive_crossing(lines, hole, ack)
    }

    pub fn receive_crossing(&mut self, lines: u16, hole: u8, ack: u32) -> &mut Game {
        self.offered += 1;
        self.board.offer(Garbage { id: self.offered, from: Seat(1), ack, lines, hole });
        assert!(self.board.apply(&self.rules, Action::Seen, &mut self.events));
        self
    }

    /// The stack, top first.
    pub fn rows(&self) -> Vec<String> {
        self.board.field().rows().iter().rev().map(|row| row.to_uppercase()).collect()
    }

    pub fn piece(&self) -> Piece {
        self.board.piece().unwrap()
    }

    /// The rows that the falling piece is in, top first, without the stack.
    pub fn drawn_piece(&self) -> Vec<String> {
        let piece = self.piece();
        let cell = |x, y| if piece.cells().contains(&(x, y)) { piece.kind.letter() } else { '.' };
        (piece.bottom()..=piece.top()).rev().map(|y| (0..10).map(|x| cell(x, y)).collect()).collect()
    }

    pub fn score(&self) -> u32 {
        self.board.stats().score
    }

    pub fn pieces(&self) -> u32 {
        self.board.stats().pieces
    }

    /// The lines of each attack that left the board.
    pub fn sent(&self) -> Vec<u16> {
        let attacks = self.events.iter().filter_map(|event| match event {
            Event::Attacked(attack) => Some(attack.lines),
            _ => None,
        });
        attacks.collect()
    }

    /// Plays `keys`, which leave the piece resting, and returns the points for locking it there.
    pub fn points_for_lock_after(&mut self, keys: &str) -> u32 {
        let before = self.play(keys).score();
        self.tick("!").score() - before
    }
}

/// Takes an I from its spawn, upright, down the leftmost column under the modern rules.
pub const I_DOWN_THE_LEFT: &str = "x<<<<<V";

/// `full` rows that lack only their leftmost cell, under one that keeps the clear from being perfect.
pub fn well(full: usize) -> Vec<&'static str> {
    [vec![".........G"], vec![".GGGGGGGGG"; full]].concat()
}

/// Five of these words put five O side by side on an even stack, which clears two rows.
pub const O_ACROSS: &str = "<<<<! <<! ! >>! >>>>!";

/// The first `count` pieces that `rules` deal.
pub fn dealt(rules: &Rules, seed: u8, count: usize) -> Vec<Kind> {
    let mut dealer = Dealer::new(rules, [seed; 32]);
    let mut pieces = dealer.setup(rules).pieces;
    while pieces.0.len() < count {
        let mut game =
            fast_forward(Game::new(rules.clone(), "", &[]), |state| state["drawn"] = pieces.0.len().into());
        pieces.0.extend(dealer.top_up(rules, &mut game.board).0);
    }
    pieces.0.into_iter().take(count).collect()
}

/// This game with `change` made to the board's saved state: a way to a level or a time that takes long to play.
pub fn fast_forward(mut game: Game, change: impl FnOnce(&mut serde_json::Value)) -> Game {
    let mut state = serde_json::to_value(&game.board).unwrap();
    change(&mut state);
    game.board = serde_json::from_value(state).unwrap();
    game
}
