// Generated from the Rust types by `STACKFEUD_REGENERATE=1 cargo test -p stackfeud --lib declarations`.

export type Best = { mode: string, ranked_by: 'score' | 'time', rank: number, player: PlayerId, name: string, claimed: boolean, score: number, lines: number, ms: number, finished_at: number, replay: GameId, };

/**
 * Of a player's tabs, the one that comes last here counts.
 */
export type Doing = "idle" | "watching" | "searching" | "playing";

export type ErrorReply = { 
/**
 * Stable, for programs and translations.
 */
code: string, 
/**
 * In English.
 */
message: string, 
/**
 * The seconds to wait, with `rate_limited`.
 */
retry_after?: number, };

export type Followed = { 
/**
 * The follower's against them, once they have met.
 */
record: HeadToHead | null, id: PlayerId, name: string, claimed: boolean, bot: boolean, rating: number, provisional: boolean, rated_games: number, 
/**
 * Absent for someone who is away, or appears so.
 */
doing?: Doing, 
/**
 * The id of their game, if it can be watched.
 */
game?: string, };

export type FoundPlayers = { players: Array<Person>, };

/**
 * Names a finished game and its replay.
 */
export type GameId = string;

export type HeadToHead = { wins: number, losses: number, draws: number, };

/**
 * A page of the ladder.
 */
export type Ladder = { 
/**
 * Players on all its pages.
 */
total: number, offset: number, players: Array<LadderRow>, 
/**
 * The caller's row, on this page or not.
 */
you: LadderRow | null, };

export type LadderRow = { rank: number, player: PlayerId, name: string, claimed: boolean, rating: number, provisional: boolean, games: number, wins: number, };

export type LiveGame = { 
/**
 * For `watch`. It opens no room.
 */
id: string, mode: string, rated: boolean, 
/**
 * The code of its room, if that is public.
 */
room?: string, seats: number, 
/**
 * The first four.
 */
players: Array<import('./engine.js').Identity>, };

export type Me = { player: Player, bests: Array<Best>, 
/**
 * The replays of `bests` that are no longer kept.
 */
expired: Array<GameId>, };

export type NamedRoomReply = { code: string, owner: RoomPerson, hosts: Array<RoomPerson>, name: string, description: string, 
/**
 * It has a password.
 */
locked: boolean, 
/**
 * By whoever asks.
 */
owned: boolean, 
/**
 * Whoever asks is the owner, or one of the hosts.
 */
may_host: boolean, tonight: Array<RoomWinner>, month: Array<RoomWinner>, 
/**
 * Of all time.
 */
table: Array<RoomWinner>, };

export type OnlineList = { count: number, searching: number, players: Array<Person>, 
/**
 * The best first.
 */
games: Array<LiveGame>, 
/**
 * When to ask again. It grows with the site, so that all who ask together cost about the same at any size.
 */
again_ms: number, };

export type OwnPeople = { appear_offline: boolean, solo_watchable: boolean, 
/**
 * Those who are online first.
 */
following: Array<Followed>, blocked: Array<Person>, };

export type OwnRooms = { rooms: Array<RoomSummary>, 
/**
 * How many an account can own.
 */
most: number, };

export type PastGame = { id: GameId, mode: string, finished_at: number, rated: boolean, 
/**
 * `None` once expired.
 */
replay: GameId | null, players: Array<PastResult>, };

export type PastResult = { player: PlayerId | null, 
/**
 * The player's present name; `None` if they were deleted.
 */
name: string | null, bot: boolean, place: number, score: number, lines: number, ms: number, 
/**
 * Whether it counted for its mode's tables.
 */
ranked: boolean, rating_before: number | null, rating_after: number | null, };

/**
 * The stretch of time that a high-score table covers.
 */
export type Period = "all" | "week" | "today";

export type Person = { id: PlayerId, name: string, claimed: boolean, bot: boolean, rating: number, provisional: boolean, rated_games: number, 
/**
 * Absent for someone who is away, or appears so.
 */
doing?: Doing, 
/**
 * The id of their game, if it can be watched.
 */
game?: string, };

export type Player = { id: PlayerId, name: string, 
/**
 * Has a password, and with it the sole use of the name.
 */
claimed: boolean, bot: boolean, banned: boolean, rating: number, provisional: boolean, rated_games: number, rated_wins: number, created_at: number, };

/**
 * Names a player in public.
 */
export type PlayerId = string;

export type Profile = { 
/**
 * The replays of `bests` that are no longer kept.
 */
expired: Array<GameId>, 
/**
 * By the id of each recent game that had team-mates: the team of each of its `players`.
 */
teams: { [key in string]: Array<number> }, player: Player, ladder_rank: number | null, bests: Array<Best>, ratings: Array<RatingPoint>, recent: Array<PastGame>, 
/**
 * The viewer's record against this player.
 */
against: HeadToHead | null, };

export type PublicRooms = { rooms: Array<import('./engine.js').RoomListing>, };

export type RatingPoint = { at: number, rating: number, };

export type Renamed = { player: Player, };

export type RoomPerson = { player: PlayerId, name: string, claimed: boolean, bot: boolean, };

export type RoomSummary = { name: string, description: string, 
/**
 * It has a password.
 */
locked: boolean, 
/**
 * By whoever asks.
 */
owned: boolean, 
/**
 * Whoever asks is the owner, or one of the hosts.
 */
may_host: boolean, };

export type RoomWinner = { wins: number, player: PlayerId, name: string, claimed: boolean, bot: boolean, };

export type ScoreRow = { rank: number, player: PlayerId, name: string, claimed: boolean, score: number, lines: number, ms: number, finished_at: number, replay: GameId, };

/**
 * A page of a high-score table.
 */
export type Scores = { mode: string, period: Period, ranked_by: 'score' | 'time', 
/**
 * Players on all its pages.
 */
total: number, offset: number, scores: Array<ScoreRow>, 
/**
 * The caller's row, on this page or not.
 */
you: ScoreRow | null, 
/**
 * The replays of these rows that are no longer kept.
 */
expired: Array<GameId>, };

export type ServerInfo = { name: string, version: string, 
/**
 * A fingerprint of the browser client's files.
 */
build: string, 
/**
 * Whether the server asks for one.
 */
password: boolean, 
/**
 * 0 when replays are kept for ever.
 */
replay_days: number, 
/**
 * What a quick match is played under.
 */
quick_match: import('./engine.js').AllSettings, };

export type SignedIn = { player: Player, token: string, };

export type Social = { appear_offline: boolean, solo_watchable: boolean, follows: Array<PlayerId>, blocks: Array<PlayerId>, };
