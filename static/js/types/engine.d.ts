// Generated from the Rust types by scripts/build-wasm.

export type AllSettings = { 
/**
 * Forgives only short stalls of a connection, as a rated match does.
 */
strict_lag: boolean, 
/**
 * 2 to 4, or 0 for everyone for themselves.
 */
teams: number, 
/**
 * What is left of an attack cancels a team-mate's garbage.
 */
team_cancel: boolean, attack: AttackRules, 
/**
 * Percent of the preset's, 10 to 100,000.
 */
gravity: number, 
/**
 * Seconds until gravity grows, 0 to 3,600.
 */
gravity_after: number, 
/**
 * Millionths of a row a tick that it then gains each second, 0 to 100,000.
 */
gravity_rise: number, 
/**
 * In ticks, up to 300. At 0 a piece locks when a step of gravity finds it resting.
 */
lock_delay: number, hold: boolean, half_turns: boolean, 
/**
 * The chance in percent that the hole moves from one row of an attack to the next.
 */
messiness: number, 
/**
 * Seconds for a round, 10 to 3,600, or 0 for no limit.
 */
time_limit: number, 
/**
 * 2 to 100. Later arrivals watch.
 */
seats: number, 
/**
 * Listed on the home page.
 */
public: boolean, preset: Preset, rotation: Rotation, 
/**
 * 0 to 7.
 */
previews: number, 
/**
 * In ticks, 0 to 600.
 */
garbage_delay: number, 
/**
 * Rows on one lock, 1 to 40.
 */
garbage_cap: number, 
/**
 * Round wins that take the match, 1 to 20, with a lead of `win_by`, 1 to 5.
 */
first_to: number, win_by: number, 
/**
 * Two seats. After each match the loser goes to the back of the queue.
 */
winner_stays: boolean, 
/**
 * Handicaps move after each round, towards an even match.
 */
auto_handicap: boolean, };

/**
 * The settings to change, from `create_room` or `configure`. A `preset` or an `attack` brings the settings that
 * go with it, unless they are given.
 */
export type AllSettingsChange = { strict_lag?: boolean, teams?: number, team_cancel?: boolean, attack?: AttackRules, gravity?: number, gravity_after?: number, gravity_rise?: number, lock_delay?: number, hold?: boolean, half_turns?: boolean, messiness?: number, time_limit?: number, seats?: number, public?: boolean, preset?: Preset, rotation?: Rotation, previews?: number, garbage_delay?: number, garbage_cap?: number, first_to?: number, win_by?: number, winner_stays?: boolean, auto_handicap?: boolean, };

/**
 * How clears turn into garbage.
 */
export type AttackRules = "modern" | "league";

export type AttackTable = { clears: ByClear, back_to_back: number, 
/**
 * By combo; the last entry holds from there on.
 */
combo: Array<number>, perfect: number, };

/**
 * Only what changed.
 */
export type BoardDiff = { seat: Seat, 
/**
 * Start from an empty board: this is the first diff of a stream.
 */
reset: boolean, 
/**
 * Where the piece stood at the end of each tick in which it moved. The last is where it is now.
 */
moves: Array<Move>, 
/**
 * The tick of the last lock or hold among the changes: when a viewer should show the fields below.
 */
at?: number, 
/**
 * Ticks by which this board's log trails the room at best: its player's round trip.
 */
lag?: number, 
/**
 * `[y, row]`, with y from the bottom.
 */
rows: Array<[number, string]>, clears: Array<ClearReport>, 
/**
 * `[target, lines]`.
 */
attacks: Array<[Seat, number]>, hold?: Kind, hold_used?: boolean, next?: Pieces, score?: number, lines?: number, level?: number, pieces?: number, attack?: number, dug?: number, keys?: number, faults?: number, 
/**
 * Lines on the garbage meter, and how many of them can rise.
 */
pending?: number, ripe?: number, };

export type BoardFrame = { seat: Seat, 
/**
 * Bottom first, as far as the stack goes. Neighbours with one character belong to one piece.
 */
rows: Array<string>, visible: number, piece: PieceFrame | null, ghost: [[number, number], [number, number], [number, number], [number, number]] | null, hold: Kind | null, hold_used: boolean, next: Pieces, 
/**
 * Lines of garbage that can rise now, and lines that cannot yet.
 */
ripe: number, ripening: number, danger: boolean, ending: Ending | null, figures: Figures, };

/**
 * A value for each kind of clear, indexed by its lines.
 */
export type ByClear = { plain: [number, number, number, number, number], mini: [number, number, number, number, number], spin: [number, number, number, number, number], };

export type Charge = { seat: Seat, 
/**
 * Hard clears in a row, after the first.
 */
chain: number, 
/**
 * The lines that breaking it would release.
 */
surge: number, };

export type ChatLine = { member: MemberId, name: string, text: string, };

export type Clear = { lines: number, spin?: Spin, 
/**
 * The field is now empty.
 */
perfect?: boolean, 
/**
 * 0 for the first clear of a run.
 */
combo?: number, 
/**
 * How many quads and spin clears came straight before this one; 0 if it is neither.
 */
back_to_back?: number, };

export type ClearReport = { clear: Clear, 
/**
 * Where the rows were before they went.
 */
rows: Array<number>, };

export type ClientMessage = { "type": "hello" } & Hello | { "type": "ping", at: number, } | { "type": "rename", name: string, } | { "type": "create_room", mode: Mode, 
/**
 * A secret of 16 to 64 bytes. Everyone who sends the same one reaches the same versus room, which the
 * first of them makes. If that room is on another server of the site, the answer is `matched`.
 */
key?: string | null, seats?: number, public?: boolean, preset?: Preset, rotation?: Rotation, previews?: number, garbage_delay?: number, garbage_cap?: number, first_to?: number, win_by?: number, winner_stays?: boolean, auto_handicap?: boolean, } | { "type": "join_room", code: string, 
/**
 * From an earlier `room` message: takes that place back.
 */
seat_token?: string | null, 
/**
 * Watch, even if a seat is free.
 */
watch?: boolean, } | { "type": "leave_room" } | { "type": "quick_match" } | { "type": "cancel_quick_match" } | { "type": "ready" } | { "type": "unready" } | { "type": "sit" } | { "type": "stand" } | { "type": "chat", text: string, } | { "type": "configure" } & SettingsChange | { "type": "start" } | { "type": "kick", member: MemberId, } | { "type": "make_host", member: MemberId, } | { "type": "mute", member: MemberId, muted: boolean, } | { "type": "handicap", member: MemberId, percent: number, } | { "type": "add_bot", level: number, } | { "type": "keys", keys: Array<Key>, } | { "type": "input" } & Input | { "type": "pause", tick?: number | null, } | { "type": "resume" } | { "type": "restart" } | { "type": "target", rule: Targeting, } | { "type": "focus", seat: Seat, };

/**
 * Sent within 200 ms of a change, and at least twice a second.
 */
export type Diff = { 
/**
 * The room's tick, by which predicting clients set their clocks.
 */
tick: number, 
/**
 * Milliseconds from the close of that tick until this was sent.
 */
ms?: number, 
/**
 * Full detail. A predicting seat's own board is never among them.
 */
boards: Array<BoardDiff>, 
/**
 * The small wells of a crowd.
 */
wells?: Array<Well>, 
/**
 * More pieces for a predicting seat's queue.
 */
deal?: Pieces, };

export type Effect = { seat: Seat, } & ({ "type": "moved" } | { "type": "turned", spin: Spin, } | { "type": "held" } | { "type": "hard_dropped", from: PieceFrame, to: PieceFrame, } | { "type": "locked", piece: PieceFrame, finesse_fault: boolean, } | { "type": "cleared" } & ClearReport | { "type": "attacked", to: Seat | null, lines: number, } | { "type": "garbage_queued", from: Seat, lines: number, } | { "type": "garbage_rose", rows: number, } | { "type": "level_up", level: number, } | { "type": "ended", ending: Ending, });

/**
 * Why a board stopped.
 */
export type Ending = "block_out" | "lock_out" | "garbage_out" | "finished" | "forfeit" | "limit";

export type Entrant = { member: MemberId, name: string, bot: boolean, 
/**
 * In percent of the usual attack.
 */
handicap: number, 
/**
 * Rounds won in this match.
 */
wins: number, };

export type ErrorCode = "bad_message" | "message_too_large" | "unsupported_protocol" | "hello_first" | "hello_timeout" | "rate_limited" | "too_many_connections" | "server_full" | "shutting_down" | "bad_password" | "store_unavailable" | "internal" | "bad_name" | "name_taken" | "banned" | "signed_out" | "no_such_room" | "room_full" | "too_many_rooms" | "wrong_node" | "not_in_room" | "not_host" | "no_such_member" | "bad_settings" | "bad_chat" | "muted" | "kicked" | "replaced" | "room_idle" | "match_cancelled" | "not_allowed" | "not_seated" | "bad_stamp" | "pause_refused" | "search_suspended" | "name_barred" | "no_such_player" | "no_such_challenge" | "already_challenged" | "too_many_players" | "not_watchable" | "room_password" | "room_name_taken" | "room_needs_account" | "too_many_named_rooms" | "cannot_predict" | "one_team" | "match_stopped" | "match_over" | "accounts_only" | "address_banned" | "chat_off" | "phrases_only" | "listed_word" | "generated_names" | "name_locked" | "silenced" | "room_closed" | "unknown";

/**
 * With all of them at their defaults, the rules are their sheet and no more.
 */
export type Extras = { 
/**
 * All-spins, multiplying combos, surge and the opener's double cancel.
 */
league?: boolean, no_half_turns?: boolean, 
/**
 * The chance in percent that the hole moves from one row of an attack to the next.
 */
messiness?: number, 
/**
 * What is left of an attack cancels a team-mate's garbage before it goes to a rival.
 */
team_cancel?: boolean, 
/**
 * Sides that last until the goal's time is up are placed by their attack, and then by their lines.
 */
most_attack_wins?: boolean, };

export type Figures = { score: number, lines: number, level: number, ms: number, pieces: number, attack: number, 
/**
 * Pieces a second.
 */
pps: number, 
/**
 * Attack a minute.
 */
apm: number, 
/**
 * Attack and garbage cleared, in a hundred seconds.
 */
vs: number, 
/**
 * Keys a piece.
 */
kpp: number, faults: number, goal: GoalLeft | null, };

export type Frame = { phase: Phase, countdown_ms: number, 
/**
 * One's own. A spectator has none.
 */
seat: Seat | null, 
/**
 * Where one's next attack will go.
 */
target: Seat | null, ping_ms: number | null, 
/**
 * Only those that changed since the last frame.
 */
boards: Array<BoardFrame>, events: Array<Effect>, };

export type GameResult = { 
/**
 * True only once the game is on disk.
 */
saved: boolean, 
/**
 * The game's id, for `/replay/<id>` once it is saved.
 */
replay: string, mode: Mode, 
/**
 * Best first.
 */
standings: Array<Standing>, };

/**
 * An attack as it reaches its target.
 */
export type Garbage = { 
/**
 * Counts this board's garbage, from 1.
 */
id: number, from: Seat, 
/**
 * The last of the receiver's attacks that the sender had seen.
 */
ack: number, lines: number, hole: number, };

export type Goal = "survive" | { "lines": number } | { "ticks": number } | { "dig": { rows: number, at_once: number, } };

export type GoalLeft = { "kind": "lines", left: number, total: number, } | { "kind": "ms", left: number, total: number, } | { "kind": "dig", left: number, total: number, };

/**
 * The default is an even game.
 */
export type Handicaps = { 
/**
 * Percent of the usual attack, 10 to 400.
 */
attack: number, 
/**
 * Percent of the usual speed of falling, 10 to 100.
 */
gravity: number, 
/**
 * Further ticks that a piece may rest, 0 to 120.
 */
lock_delay: number, 
/**
 * Percent of arriving garbage that reaches the meter, 10 to 100.
 */
garbage: number, 
/**
 * Rows of garbage to start with, 0 to 12.
 */
rows: number, };

export type Handling = { 
/**
 * From pressing a direction until it repeats.
 */
das_ms: number, 
/**
 * Between repeats. Under 1 is instant.
 */
arr_ms: number, 
/**
 * Rows a second. 0 is instant.
 */
soft_drop_rate: number, 
/**
 * A turn or a new piece holds repeats back for this long.
 */
das_cut_ms: number, 
/**
 * A hard drop this soon after a piece locked by itself was meant for that piece, and is ignored.
 * So is one within 50 ms of another, as from a bouncing switch. 0 turns both off.
 */
drop_guard_ms: number, 
/**
 * Turn and hold keys that are down when a piece appears act on it.
 */
spawn_keys: boolean, };

export type HardDrop = { "lock": { per_row: number, bonus: number, } } | { "fall": { per_row: number, } } | "as_soft_drop";

export type Hello = { protocol: number, 
/**
 * Names a new guest, or renames a returning one. Without it a new guest gets a generated name.
 */
name?: string | null, 
/**
 * From an earlier `welcome`, or from signing in. One that is no longer valid makes a new guest.
 */
token?: string | null, 
/**
 * A program is playing: it is labelled, and stays off tables and ratings.
 */
bot?: boolean, 
/**
 * The client runs the engine and sends `input`, not `keys`.
 */
predict?: boolean, 
/**
 * The server's password, where it has one.
 */
password?: string | null, };

/**
 * Who a player is, in every room.
 */
export type Identity = { 
/**
 * For `/player/<id>`. A built-in bot has none.
 */
id?: string | null, name: string, 
/**
 * The name belongs to an account.
 */
claimed?: boolean, bot?: boolean, 
/**
 * Absent until the first rated match.
 */
rating?: number | null, provisional?: boolean, };

export type Input = { 
/**
 * From the last `snapshot`. Input of another epoch is dropped.
 */
epoch: number, 
/**
 * Every tick up to this one is closed, and `log` has its remaining actions.
 */
through: number, log?: Log, 
/**
 * The board's hash as each tick with a lock closed.
 */
hashes?: Array<[number, number]>, };

export type Key = "left" | "right" | "soft_drop" | "sonic_drop" | "hard_drop" | "rotate_cw" | "rotate_ccw" | "rotate_180" | "hold";

export type Kind = "I" | "O" | "T" | "J" | "L" | "S" | "Z";

export type LevelUp = "never" | { "lines": number } | { "points": number };

export type Levels = { first: number, last: number | null, up: LevelUp, };

export type Lock = { "delay": { ticks: number, resets: number, } } | "on_gravity";

/**
 * Which locks end the game.
 */
export type LockOut = "never" | "above_field" | "spawn_row" | { "row": number };

export type Log = string;

export type Member = { member: MemberId, host: boolean, ready: boolean, 
/**
 * False while the room keeps the place of someone whose connection has dropped.
 */
connected: boolean, 
/**
 * In percent of the usual attack.
 */
handicap: number, 
/**
 * Matches won in this room, and how many of them in a row up to now.
 */
wins: number, streak: number, muted?: boolean, 
/**
 * For `/player/<id>`. A built-in bot has none.
 */
id?: string | null, name: string, 
/**
 * The name belongs to an account.
 */
claimed?: boolean, bot?: boolean, 
/**
 * Absent until the first rated match.
 */
rating?: number | null, provisional?: boolean, };

/**
 * Someone in a room, for as long as they stay.
 */
export type MemberId = number;

export type Mode = "versus" | "marathon" | "endless" | "sprint" | "ultra" | "dig" | "daily" | "practice" | "classic" | "arcade" | "stages" | "nudge" | "pivot";

/**
 * `[tick, kind, quarter turns clockwise from spawn, x, y]`, where x and y are the bottom left of the box.
 */
export type Move = [number, Kind, number, number, number];

/**
 * A board has ended.
 */
export type Out = { seat: Seat, ending: Ending, 
/**
 * As things stand: a lagging board may yet prove to have ended earlier. `round_over` is final.
 */
place: number, 
/**
 * Who gets the knock-out.
 */
by?: Seat | null, };

export type Phase = "idle" | "countdown" | "playing" | "paused" | "over";

export type PieceFrame = { kind: Kind, 
/**
 * `[x, y]`, from the bottom left.
 */
cells: [[number, number], [number, number], [number, number], [number, number]], };

/**
 * A run of pieces, written as their letters: `"TILJ"`.
 */
export type Pieces = string;

/**
 * One lock, for the timeline and for stepping piece by piece.
 */
export type Placement = { ms: number, 
/**
 * Of the stack afterwards.
 */
height: number, 
/**
 * Lines made by this piece, before cancelling.
 */
attack: number, finesse_fault: boolean, };

export type Position = { 
/**
 * Bottom first, as in a `BoardFrame`.
 */
rows: Array<string>, hold: Kind | null, 
/**
 * The piece in play, then those that follow.
 */
queue: Pieces, };

export type Preset = "modern" | "classic" | "arcade" | "stages" | "nudge" | "pivot";

/**
 * For the page to paint beside a [`Frame`](crate::Frame). It is whole each time, and not a change.
 */
export type Pressure = { 
/**
 * Under league rules, the boards in full detail that have a chain.
 */
charges?: Array<Charge>, 
/**
 * Attack in percent of the usual, once margin time has raised it.
 */
margin?: number, };

export type Randomizer = "bag" | "uniform" | "no_repeat" | "bag_then_no_repeat";

export type RatingChange = { before: number, after: number, provisional: boolean, };

export type Refusal = { code: ErrorCode, message: string, };

/**
 * Part of a team-mate's attack, which cancels this board's garbage. What finds none left goes on as an attack.
 */
export type Relief = { from: Seat, lines: number, 
/**
 * The id of the last garbage that was sent to this board before it, and is seen before it.
 */
after: number, };

/**
 * A player's result over all rounds. Places follow [`standings`](crate::standings).
 */
export type ReplayPlayer = { name: string, bot: boolean, place: number, score: number, lines: number, 
/**
 * The sum of the boards' ticks, in milliseconds.
 */
ms: number, };

/**
 * What the viewer shows around the boards.
 */
export type ReplaySummary = { id: string, mode: Mode, 
/**
 * Seconds since 1970.
 */
finished_at: number, players: Array<ReplayPlayer>, rounds: Array<RoundSummary>, 
/**
 * Whether the rules have hold.
 */
hold: boolean, };

/**
 * What a match was played under, beside its [`Summary`].
 */
export type ReplayTerms = { league: boolean, 
/**
 * By seat. It is empty where everyone played alone.
 */
teams: Array<number>, 
/**
 * By round, and then by seat.
 */
handicaps: Array<Array<Handicaps>>, };

export type Resumed = { 
/**
 * The room will be at `tick` in `countdown_ms`.
 */
countdown_ms: number, tick: number, };

/**
 * A quantity that grows with each whole second after `after_s`.
 */
export type Rise = { after_s: number, millionths_per_s: number, };

export type RoomCode = string;

/**
 * A public room in `/api/v1/rooms`.
 */
export type RoomListing = { code: RoomCode, 
/**
 * The host's name.
 */
host: string, state: RoomState, preset: Preset, players: number, seats: number, watching: number, winner_stays: boolean, };

export type RoomSettings = { 
/**
 * 2 to 100. Later arrivals watch.
 */
seats: number, 
/**
 * Listed on the home page.
 */
public: boolean, preset: Preset, rotation: Rotation, 
/**
 * 0 to 7.
 */
previews: number, 
/**
 * In ticks, 0 to 600.
 */
garbage_delay: number, 
/**
 * Rows on one lock, 1 to 40.
 */
garbage_cap: number, 
/**
 * Round wins that take the match, 1 to 20, with a lead of `win_by`, 1 to 5.
 */
first_to: number, win_by: number, 
/**
 * Two seats. After each match the loser goes to the back of the queue.
 */
winner_stays: boolean, 
/**
 * Handicaps move after each round, towards an even match.
 */
auto_handicap: boolean, };

export type RoomState = "lobby" | "playing";

export type RoomView = { code: RoomCode, mode: Mode, state: RoomState, 
/**
 * Made by quick match. It has no host, and its settings are fixed.
 */
rated: boolean, 
/**
 * Absent in a solo room.
 */
settings?: RoomSettings | null, 
/**
 * Those with a seat.
 */
players: Array<Member>, 
/**
 * Those who watch while they wait for one, next first. Lists the first 30.
 */
queue: Array<Member>, 
/**
 * Those who only watch. Lists the first 30.
 */
spectators: Array<Member>, 
/**
 * Everyone without a seat, listed or not.
 */
watching: number, 
/**
 * The receiver.
 */
you?: MemberId, 
/**
 * The receiver's secret for `join_room`, to keep per tab.
 */
seat_token?: string, };

export type Rotation = "srs" | "srs_plus" | "centre" | "corner" | "nudged";

export type RoundOver = { 
/**
 * By seat. More than one first place is a draw.
 */
places: Array<number>, wins: Array<number>, 
/**
 * The match is over too.
 */
last: boolean, };

export type RoundSummary = { ms: number, 
/**
 * By seat.
 */
places: Array<number>, };

/**
 * A [`RuleSheet`] and its [`Extras`] that make sense.
 */
export type Rules = { extras?: Extras, 
/**
 * Rows in the field, of which the lowest `visible` are shown.
 */
height: number, visible: number, randomizer: Randomizer, previews: number, hold: boolean, ghost: boolean, rotation: Rotation, spawn: Spawn, 
/**
 * Microseconds a row for each level from the first; the last entry holds from there on.
 * Empty turns gravity off, and with it every lock but the player's own.
 */
gravity_us: Array<number>, levels: Levels, lock: Lock, lock_out: LockOut, soft_drop: SoftDrop, hard_drop: HardDrop, 
/**
 * T-spins count.
 */
spins: boolean, 
/**
 * Combos and back-to-back count.
 */
chains: boolean, 
/**
 * Ticks for which full rows stay, while play goes on, before they go and score.
 */
linger: number, score: ScoreTable, attack: AttackTable, goal: Goal, pausable: boolean, versus: Versus | null, };

export type ScoreTable = { clears: ByClear, 
/**
 * Added to the clear's own points, and to nothing else, when it is back-to-back.
 */
back_to_back_percent: number, 
/**
 * For each step of a combo.
 */
combo: number, 
/**
 * The bonus for a perfect clear, by lines.
 */
perfect: [number, number, number, number, number], 
/**
 * That bonus when it is a back-to-back quad.
 */
perfect_back_to_back: number, times_level: boolean, };

/**
 * Counted from 0, and fixed for the whole match.
 */
export type Seat = number;

export type ServerMessage = { "type": "welcome", token: string, player: Identity, build: string, } | { "type": "pong", at: number, } | { "type": "renamed", player: Identity, } | { "type": "error" } & Refusal | { "type": "draining", grace_ms: number, } | { "type": "room" } & RoomView | { "type": "left", reason?: Refusal | null, } | { "type": "chat" } & ChatLine | { "type": "searching" } | { "type": "matched", code: RoomCode, } | { "type": "start" } & Start | { "type": "snapshot" } & Snapshot | { "type": "diff" } & Diff | { "type": "garbage" } & Garbage | { "type": "target", seat: Seat, } | { "type": "out" } & Out | { "type": "paused" } | { "type": "resumed" } & Resumed | { "type": "round_over" } & RoundOver | { "type": "result" } & GameResult | { "type": "saved" } & GameResult;

/**
 * Settings to change. A `preset` also brings its own `rotation` and `previews`, unless they are given.
 */
export type SettingsChange = { seats?: number, public?: boolean, preset?: Preset, rotation?: Rotation, previews?: number, garbage_delay?: number, garbage_cap?: number, first_to?: number, win_by?: number, winner_stays?: boolean, auto_handicap?: boolean, };

export type Snapshot = { epoch: number, 
/**
 * The engine's own state. Its fields may change with any release; only the engine should read it.
 */
board: unknown, };

export type SoftDrop = { per_row: number, 
/**
 * Pressed on a resting piece, it locks it.
 */
locks: boolean, };

export type Spawn = { 
/**
 * Just above the visible field. Otherwise the box that the piece turns in touches the field's top.
 */
above_field: boolean, 
/**
 * The leftmost column of every piece. Without it pieces are centred.
 */
column: number | null, 
/**
 * I lies in the lower of its box's two middle rows.
 */
low_i: boolean, };

export type Spin = "none" | "mini" | "full";

export type Standing = { seat: Seat, member: MemberId, place: number, 
/**
 * Rounds won.
 */
wins: number, ms: number, knockouts: number, 
/**
 * Of the last round. The survivor has no `ending`.
 */
level: number, ending?: Ending | null, 
/**
 * Of the player's best in the mode's table, once a ranked game is saved.
 */
rank?: number | null, personal_best?: boolean, rating_change?: RatingChange | null, 
/**
 * For `/player/<id>`. A built-in bot has none.
 */
id?: string | null, name: string, 
/**
 * The name belongs to an account.
 */
claimed?: boolean, bot?: boolean, 
/**
 * Absent until the first rated match.
 */
rating?: number | null, provisional?: boolean, score: number, lines: number, pieces: number, 
/**
 * Lines of attack made, after multipliers and before cancelling.
 */
attack: number, 
/**
 * Rows of garbage cleared.
 */
dug: number, 
/**
 * Key presses spent on the pieces locked.
 */
keys: number, 
/**
 * Pieces placed with more presses than they needed.
 */
faults: number, 
/**
 * Lines of attack that ended here without rising: incoming ones, and those spent on cancelling them.
 */
cancelled: number, 
/**
 * Rows of opponents' garbage that rose.
 */
risen: number, };

export type Start = { 
/**
 * The room will be at `tick` in `countdown_ms`. Keys before then are dropped.
 */
countdown_ms: number, tick: number, paused: boolean, mode: Mode, rules: Rules, 
/**
 * Counted from 1.
 */
round: number, 
/**
 * By seat.
 */
seats: Array<Entrant>, 
/**
 * The receiver's. A spectator has none.
 */
seat?: Seat | null, };

export type Targeting = "random" | "payback" | "nearest_top";

export type Versus = { 
/**
 * Ticks from the meter until garbage can rise.
 */
garbage_delay: number, 
/**
 * The most rows that rise on one lock.
 */
garbage_cap: number, 
/**
 * In rows a tick.
 */
gravity_rise: Rise, 
/**
 * Added to a multiplier of 1.
 */
attack_rise: Rise, };

/**
 * `[seat, pending, y, cells]`: from row `y` up the field is now `cells`, ten to a row, and empty above them.
 */
export type Well = [Seat, number, number, string];
