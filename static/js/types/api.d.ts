// Generated from the Rust types by `STACKFEUD_REGENERATE=1 cargo test -p stackfeud --lib declarations`.

/**
 * What the actor is told.
 */
export type ActionDone = { 
/**
 * The id of its entry in the log.
 */
entry: string, 
/**
 * Whom it concerned, as they were before it.
 */
player: Player | null, 
/**
 * A new password or the key of an invitation. It is not stored, and is given only this once.
 */
secret: string | null, 
/**
 * With a ban on an address: the other players who use it. Null if no address is known, and so none is banned.
 */
shared_with: number | null, };

/**
 * What a moderator may know of a player's address.
 */
export type AddressFacts = { 
/**
 * The other players who last came from it.
 */
shared_with: number, 
/**
 * Until when this player's ban keeps new players from it out.
 */
banned_until: number | null, };

export type Announcement = { text: string, 
/**
 * Whoever connects before this is told too.
 */
ends_at: number, };

export type Best = { mode: string, ranked_by: 'score' | 'time', rank: number, player: PlayerId, name: string, claimed: boolean, score: number, lines: number, ms: number, finished_at: number, replay: GameId, };

export type ChatPolicy = "on" | "phrases" | "off";

export type ChosenEmblem = { player: string, emblem: number, };

/**
 * On the all-time table of the game's mode and goal; for a daily game, on its day's.
 */
export type Comparison = { 
/**
 * The player's row now.
 */
best: ScoreRow | null, 
/**
 * Players on the table.
 */
total: number, 
/**
 * The player's best score, or time in milliseconds, before this game.
 */
best_before: number | null, };

/**
 * Of a player's tabs, the one that comes last here counts.
 */
export type Doing = "idle" | "watching" | "searching" | "playing";

export type Emblems = { emblems: Array<ChosenEmblem>, };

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
 * The seconds to wait, with `rate_limited`, `silenced` and `address_banned`.
 */
retry_after?: number, };

/**
 * The most extreme stretch of a game by one sign.
 */
export type Evidence = { sign: Sign, value: number, bound: number, 
/**
 * From 0.
 */
round: number, 
/**
 * Where the stretch begins in that round.
 */
from_ms: number, };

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

export type FoundByModerator = { players: Array<Player>, };

export type FoundPlayers = { players: Array<Person>, };

export type FoundedRoom = { name: string, owner: NamedPlayer | null, };

export type FoundedTournament = { id: string, name: string, state: string, entrants: number, 
/**
 * The first of them.
 */
organiser: NamedPlayer | null, };

/**
 * What is known of a game beside its `PastGame`.
 */
export type GameDetails = { 
/**
 * Unless it is the mode's usual one.
 */
goal: number | null, 
/**
 * Placed by the player whose game this is. Earlier releases did not keep it.
 */
pieces: number | null, };

/**
 * Names a finished game and its replay.
 */
export type GameId = string;

/**
 * A page of a player's games, newest first.
 */
export type Games = { games: Array<PastGame>, 
/**
 * The `before` of the next page.
 */
next: string | null, 
/**
 * By the id of each game that had team-mates: the team of each of its `players`.
 */
teams: { [key in string]: Array<number> }, 
/**
 * By the id of each game.
 */
details: { [key in string]: GameDetails }, };

/**
 * The newest of each kind, newest first.
 */
export type Gatherings = { named_rooms: Array<FoundedRoom>, tournaments: Array<FoundedTournament>, };

/**
 * A best with another goal than its mode's usual one.
 */
export type GoalBest = { goal: number, mode: string, ranked_by: 'score' | 'time', rank: number, player: PlayerId, name: string, claimed: boolean, score: number, lines: number, ms: number, finished_at: number, replay: GameId, };

export type HeadToHead = { wins: number, losses: number, draws: number, };

/**
 * One to sign up.
 */
export type Invitation = { id: string, uses_left: number, ends_at: number, };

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

export type LogEntry = { id: string, at: number, command_line: boolean, 
/**
 * Null for the command line, and once the account is deleted.
 */
moderator: NamedPlayer | null, action: string, player: NamedPlayer | null, detail: Record<string, any>, reason: string, is_undo: boolean, can_undo: boolean, };

export type LoggedChat = { lines: Array<SpokenLine>, };

/**
 * Written `w1-2`, `l3-1`, `f1`, `f2`, `r2-1` or `a17`.
 */
export type MatchId = string;

export type Me = { player: Player, moderator: boolean, bests: Array<Best>, goal_bests: Array<GoalBest>, 
/**
 * The replays of these bests that are no longer kept.
 */
expired: Array<GameId>, 
/**
 * What `welcome` gives as the token, if the site's proxy has signed the caller in.
 */
proxy_token: string | null, };

export type ModerationLog = { entries: Array<LogEntry>, };

/**
 * A player as a moderator's lists show them.
 */
export type NamedPlayer = { id: PlayerId, name: string, };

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

export type OpenRoom = { code: string, name: string | null, mode: string, public: boolean, playing: boolean, size: number, people: Array<NamedPlayer>, };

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
 * Is an account, with the sole use of the name.
 */
claimed: boolean, bot: boolean, banned: boolean, rating: number, provisional: boolean, rated_games: number, rated_wins: number, created_at: number, };

export type PlayerFile = { player: Player, moderator: boolean, 
/**
 * Null for a player who has not been here lately.
 */
address: AddressFacts | null, 
/**
 * In the past for a player who is not muted.
 */
muted_until: number, name_locked: boolean, };

/**
 * Names a player in public.
 */
export type PlayerId = string;

/**
 * Those that anyone may know, which is all but the word list.
 */
export type Policies = { chat: ChatPolicy, 
/**
 * 0 when there is no log.
 */
chat_log_days: number, generated_names: boolean, accounts_only: boolean, sign_up: SignUp, };

export type PolicySheet = { 
/**
 * Those in force.
 */
policies: Policies, 
/**
 * The names of those that a flag has set, and that cannot be changed here.
 */
fixed: Array<string>, words: Array<string>, 
/**
 * How many more come from `--word-list`.
 */
words_in_file: number, invitations: Array<Invitation>, };

export type Profile = { 
/**
 * In tournaments, the latest first.
 */
placings: Array<TournamentPlacing>, goal_bests: Array<GoalBest>, 
/**
 * By the id of each recent game.
 */
details: { [key in string]: GameDetails }, 
/**
 * The replays of the bests that are no longer kept.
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

export type ProgressChanges = { entries: Array<ProgressEntry>, 
/**
 * The `since` that asks for whatever comes after these.
 */
revision: number, };

export type ProgressEntry = { collection: string, key: string, value: unknown, 
/**
 * Milliseconds since 1970. Of two entries with one key, the later is kept.
 */
at: number, };

export type PublicRooms = { rooms: Array<import('./engine.js').RoomListing>, };

export type RatingPoint = { at: number, rating: number, };

export type Renamed = { player: Player, };

export type Report = { id: string, at: number, about: ReportAbout, player: PlayerId, 
/**
 * When the report was made.
 */
name: string, name_now: string, banned: boolean, 
/**
 * Null for a game that the server has marked, and once the reporter is deleted.
 */
reporter: NamedPlayer | null, reason: string, game: ReportedGame | null, 
/**
 * The `id` of the line in `chat` that was reported.
 */
line: number | null, 
/**
 * The server's own copy, oldest first.
 */
chat: Array<SpokenLine>, evidence: Array<Evidence> | null, resolved: boolean, };

export type ReportAbout = "name" | "chat" | "score" | "other";

export type ReportFiled = { id: string, };

export type ReportedGame = { replay: string, mode: string, score: number, lines: number, ms: number, 
/**
 * It counts for the tables.
 */
ranked: boolean, };

export type Reports = { reports: Array<Report>, };

export type Roll = { 
/**
 * Null for a server that is alone on its database.
 */
node: string | null, version: string, uptime_seconds: number, 
/**
 * All of them, where the lists hold only the first.
 */
online: number, open_rooms: number, players: Array<NamedPlayer>, rooms: Array<OpenRoom>, };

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
export type Scores = { mode: string, 
/**
 * Unless it is the mode's usual one.
 */
goal?: number, period: Period, ranked_by: 'score' | 'time', 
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
expired: Array<GameId>, 
/**
 * The IANA name of the zone in which days and weeks begin.
 */
time_zone: string, 
/**
 * When the next day's or week's table takes this one's place.
 */
turns_at: number | null, };

export type SeasonRow = { player: PlayerId, name: string, 
/**
 * Equal points go to more wins, and then share a place.
 */
place: number, points: number, 
/**
 * Tournaments played, and won.
 */
played: number, wins: number, };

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
quick_match: import('./engine.js').AllSettings, policies: Policies, };

export type Sign = "pieces_per_second" | "keys_per_second" | "variation" | "instant_pieces";

export type SignUp = "open" | "invitation" | "closed";

export type SignedIn = { player: Player, token: string, };

export type SiteOverview = { 
/**
 * The one that answers comes first.
 */
servers: Array<Roll>, 
/**
 * Nodes that are alive, and have not said who is on them.
 */
silent: Array<string>, 
/**
 * The database can be read and written.
 */
store_healthy: boolean, 
/**
 * Results that wait for it on the server that answers.
 */
unsaved: number, open_reports: number, marked_games: number, announcement: Announcement | null, 
/**
 * The longest-serving first.
 */
moderators: Array<NamedPlayer>, };

export type Social = { appear_offline: boolean, solo_watchable: boolean, follows: Array<PlayerId>, blocks: Array<PlayerId>, };

export type SpokenLine = { 
/**
 * Its code.
 */
room: string, 
/**
 * The `id` of its `chat` message.
 */
id: number, player: PlayerId, 
/**
 * At the time.
 */
name: string, text: string, to_team: boolean, 
/**
 * Microseconds since 1970. No two lines of one server have the same.
 */
at_micros: number, };

export type Streak = { 
/**
 * Up to today, or up to yesterday while today's game can still be played.
 */
days: number, longest: number, played_today: boolean, };

/**
 * An entrant is named by their player's id, or as `bot-3` or `gone-7`.
 */
export type Tournament = { id: TournamentId, 
/**
 * For `?after=`.
 */
tag: string, 
/**
 * Rises with each change that is stored.
 */
version: number, state: TournamentState, check_in_at: number | null, started_at: number | null, 
/**
 * Of an arena.
 */
ends_at: number | null, finished_at: number | null, paused_until: number | null, 
/**
 * Why it ended early.
 */
ended: TournamentEarlyEnd | null, 
/**
 * The name of the room whose weekly tournament it is.
 */
room: string | null, max_entrants: number, organisers: Array<TournamentOrganiser>, tie_breaks: Array<TournamentTieBreak>, 
/**
 * The most important match that is being played.
 */
spotlight: MatchId | null, up_next: Array<MatchId>, 
/**
 * In order of seed.
 */
entrants: Array<TournamentEntrant>, matches: Array<TournamentMatch>, matches_total: number, byes: Array<TournamentBye>, standings: Array<TournamentStanding>, name: string, format: TournamentFormat, 
/**
 * Listed for everyone.
 */
public: boolean, settings: import('./engine.js').AllSettings, 
/**
 * For the last match of a single elimination, and for a grand final and its reset.
 */
finals_first_to: number | null, 
/**
 * Of a Swiss. Without it, enough to leave one entrant unbeaten.
 */
rounds: number | null, 
/**
 * Of an arena.
 */
duration_seconds: number, 
/**
 * How long a player who is called has to get ready.
 */
no_show_seconds: number, seeding: TournamentSeeding, 
/**
 * Without it, an organiser starts the tournament.
 */
starts_at: number | null, 
/**
 * Entrants must check in within this long before `starts_at`. With 0 they need not.
 */
check_in_minutes: number, };

export type TournamentBye = { round: number, player: string, };

export type TournamentCall = { "type": "matched", now: number, 
/**
 * `null` while the match is held.
 */
code: string | null, tournament: TournamentId, 
/**
 * The tournament's.
 */
name: string, match: MatchId, opponent: string, state: TournamentCallState, deadline: number | null, } | { "type": "call", now: number, 
/**
 * `null` while the match is held.
 */
code: string | null, tournament: TournamentId, 
/**
 * The tournament's.
 */
name: string, match: MatchId, opponent: string, state: TournamentCallState, deadline: number | null, } | { "type": "call_over", tournament: TournamentId, match: MatchId, };

export type TournamentCallState = "held" | "called" | "playing";

export type TournamentChanged = { id: TournamentId, version: number, 
/**
 * The other matches that a correction or a replay wipes or stops.
 */
undoes: Array<MatchId>, };

export type TournamentEarlyEnd = "too_few" | "no_fresh_pairs" | "stopped";

export type TournamentEnding = "played" | "walkover" | "withdrawal" | "absent" | "decided" | "tied";

export type TournamentEntrant = { player: string, 
/**
 * `null` for a deleted player.
 */
name: string | null, seed: number, rating: number | null, bot: boolean, checked_in: boolean, status: TournamentEntrantStatus, 
/**
 * Their match that is under way, or their next.
 */
next: MatchId | null, 
/**
 * A match that is due, and that theirs has to wait for.
 */
waits_for: MatchId | null, };

export type TournamentEntrantStatus = "in" | "out" | "withdrawn" | "removed";

export type TournamentFormat = "single" | "double" | "round_robin" | "swiss" | "arena";

/**
 * Names a tournament. Whoever knows it can see the tournament, and enter it.
 */
export type TournamentId = string;

export type TournamentList = { 
/**
 * The public ones.
 */
tournaments: Array<TournamentSummary>, 
/**
 * Those that the caller organises or has entered.
 */
mine: Array<TournamentSummary>, };

export type TournamentMatch = { id: MatchId, bracket: TournamentSection, round: number, 
/**
 * From 0, counting byes.
 */
slot: number, players: [string | null, string | null], sources: [TournamentSource | null, TournamentSource | null], winner_to: MatchId | null, loser_to: MatchId | null, state: TournamentMatchState, first_to: number, featured: boolean, held: boolean, code: string | null, deadline: number | null, seats: [TournamentSeat, TournamentSeat] | null, score: [number, number] | null, winner: string | null, ending: TournamentEnding | null, replay: string | null, };

/**
 * In the order in which they are up next.
 */
export type TournamentMatchState = "called" | "held" | "waiting" | "playing" | "done";

export type TournamentMatches = { matches: Array<TournamentMatch>, };

export type TournamentOrganiser = { player: PlayerId, name: string, };

export type TournamentPlacing = { tournament: TournamentId, name: string, format: TournamentFormat, place: number, entrants: number, finished_at: number, };

export type TournamentPlan = { name: string, format: TournamentFormat, 
/**
 * Listed for everyone.
 */
public: boolean, settings: import('./engine.js').AllSettings, 
/**
 * For the last match of a single elimination, and for a grand final and its reset.
 */
finals_first_to: number | null, 
/**
 * Of a Swiss. Without it, enough to leave one entrant unbeaten.
 */
rounds: number | null, 
/**
 * Of an arena.
 */
duration_seconds: number, 
/**
 * How long a player who is called has to get ready.
 */
no_show_seconds: number, seeding: TournamentSeeding, 
/**
 * Without it, an organiser starts the tournament.
 */
starts_at: number | null, 
/**
 * Entrants must check in within this long before `starts_at`. With 0 they need not.
 */
check_in_minutes: number, };

/**
 * How far a player who was called has come.
 */
export type TournamentSeat = "absent" | "seated" | "ready";

/**
 * The part of a tournament that a match is in.
 */
export type TournamentSection = "winners" | "losers" | "final" | "reset" | "rounds" | "arena";

export type TournamentSeeding = "rating" | "random" | "manual";

export type TournamentSource = { match: MatchId, takes: TournamentTakes, };

export type TournamentStanding = { player: string, name: string | null, 
/**
 * `null` while they are still in a knockout, after the end if they have had no match, and if they are removed or banned.
 */
place: number | null, wins: number, draws: number, losses: number, points: number, 
/**
 * As the tournament's `tie_breaks` names them, without the seed.
 */
tie_breaks: Array<number>, streak: number, };

export type TournamentState = "open" | "running" | "finished";

export type TournamentSummary = { id: TournamentId, name: string, format: TournamentFormat, state: TournamentState, entrants: number, starts_at: number | null, finished_at: number | null, 
/**
 * Their name.
 */
winner: string | null, 
/**
 * The name of the room whose weekly tournament it is.
 */
room: string | null, };

export type TournamentTakes = "winner" | "loser";

export type TournamentTieBreak = "head_to_head" | "round_difference" | "buchholz" | "sonneborn_berger" | "performance" | "seed";

export type Weekly = { schedule: WeeklySchedule | null, 
/**
 * The one that `tournaments` and `table` are of.
 */
season: number, 
/**
 * The number of the latest.
 */
seasons: number, 
/**
 * The newest first.
 */
tournaments: Array<TournamentSummary>, table: Array<SeasonRow>, };

export type WeeklySchedule = { 
/**
 * Monday is 1.
 */
weekday: number, 
/**
 * As "19:30".
 */
time: string, 
/**
 * As "Asia/Seoul".
 */
zone: string, next_at: number, plan: TournamentPlan, };
