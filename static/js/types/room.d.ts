// The types of a room's screen: its state, what changes it, and what a screen gives the arena.

import type { Session } from "../../pkg/stackfeud.js";
import type { Comparison, Streak } from "./api.js";
import type { Arena } from "../game/arena.js";
import type { RoundView } from "../game/round-view.js";
import type { Status, Trouble } from "../net/connection.js";
import type { RoomLink } from "../net/room-link.js";
import type { Children } from "../ui/dom.js";
import type * as Wire from "./engine.js";

export interface State {
  connection: Status;
  /** The present connection has its place in the room. */
  inside: boolean;
  /** The server is about to stop. */
  draining: boolean;
  /** Why there is no place in the room, for good. */
  shutOut?: Trouble;
  /** A part of the page could not be fetched. */
  codeMissing: boolean;
  room?: Room;
  /** The members who share this device, from left to right. Empty while one person has it. */
  locals: number[];
  /** The screen on which people at this device join is open, and what it was opened from. */
  joining?: "from_home" | "from_lobby";
  /** The first game starts with no lobby. */
  startsItself: boolean;
  /** What the latest match began under. */
  terms?: { settings?: Wire.AllSettings | null; players?: Record<number, Terms>; rated: boolean };
  /** The latest. */
  round?: RoundState;
  play: Play;
  targeting: Wire.Targeting;
  /** Of the latest match, until it is dismissed. */
  result?: Result;
  /** The id of the game whose result was dismissed. */
  dismissed?: string;
  /** How the solo game with the id `game` compares with the player's best. */
  comparison?: Comparison & { game: string; streak: Streak | null };
  /** What has happened to the player since the latest match began. */
  notices: ("host" | "seated" | "benched" | "match_lost")[];
  /** The player came by an invite on their first visit, and has yet to choose a name. */
  offersName?: boolean;
  /** The player has asked to give up their seat. */
  standing: boolean;
  /** In milliseconds, as of the last change. */
  now: number;
  /** When the players who are not ready lose their seats. */
  benchAt?: number;
  /** The tab is not on show. */
  hidden: boolean;
  chat: ChatLog;
  dialog?: Dialog;
}

/** Of the room of a tournament's match. */
export type Occasion = { id: string; name: string; match: string };

/** Of a named room. `revision` changes with each edit by its owner. */
type Naming = { name?: string; hosts?: string[]; revision?: number };

/** The server has restarted since the player was last in the room. */
export type Restored = { type: "restored"; match_lost: boolean };

/** What one player plays under. Each is absent where there is none. */
export interface Terms {
  team?: number;
  handicaps?: Wire.Handicaps;
}

export type Member = Wire.Member & Terms;
export type Entrant = Wire.Entrant & Terms;
export type Standing = Wire.Standing & Terms;
export type GameResult = Omit<Wire.GameResult, "standings"> & { standings: Standing[] };
export type Frame = Wire.Frame & Wire.Pressure;

export interface Room extends Wire.RoomView, Naming {
  /** Of a solo game, unless it is the mode's usual one. */
  goal?: number;
  settings?: Wire.AllSettings | null;
  players: Member[];
  queue: Member[];
  spectators: Member[];
  bench_ms?: number;
  tournament?: Occasion;
  suggested_handicaps?: Required<Terms>[];
}

export interface Start extends Wire.Start {
  seats: Entrant[];
  pausable?: boolean;
}

export type Layout = "solo" | "duel" | "crowd";

export interface RoundState {
  start: Start;
  layout: Layout;
  /** The seats that are played at this device, from left to right. */
  local: number[];
  outs: Wire.Out[];
  over?: Wire.RoundOver;
}

/** What the engine reports. */
export interface Play {
  phase: Wire.Phase;
  ping: number | null;
  stalled: boolean;
  /** How many pieces the server's corrections have undone, in all. */
  takenBack: number;
  /** A piece of the player's has locked in this round. */
  placed: boolean;
}

export interface Result {
  game: GameResult;
  /** The player's own, if they played. */
  seat?: number;
  /** Several at this device played, so it is nobody's own victory or defeat. */
  shared?: boolean;
}

export type Dialog =
  | { kind: "leave"; to: string }
  | { kind: "restart" | "people" }
  | { kind: "member"; member: number };

/** With `team`, only that team has heard it. */
export type Line = Wire.ChatLine & { id?: number; player?: string; team?: number };

/** What the site allows players to write. */
export interface SitePolicies {
  type: "policies";
  chat: "on" | "phrases" | "off";
  phrases: string[];
  log_days: number;
  generated_names: boolean;
}

export interface ChatLog {
  lines: (Line & { key: number; beforeRestart?: boolean })[];
  /** The player's lines that the server has not yet passed on. */
  unsent: { text: string; team?: true }[];
  draft: string;
  /** The draft is for the player's team alone. */
  toTeam: boolean;
  /** Whether the drawer is. */
  open: boolean;
  unread: boolean;
  /** The ids of players whose lines are hidden. */
  ignored: string[];
  policies?: SitePolicies;
}

/** How to get into the room the first time. */
export type Entry = Extract<Wire.ClientMessage, { type: "create_room" | "join_room" }> & {
  goal?: number;
  display?: boolean;
  one_seat?: boolean;
  password?: string;
  beside?: string;
};

export type Command =
  | Wire.ClientMessage
  | { type: "set_bot_level"; member: number; level: number }
  | { type: "add_bot"; level: number; team: number }
  | { type: "delete_chat"; id: number }
  | { type: "set_team"; team: number; member?: number }
  | { type: "shuffle_teams" | "balance_teams" | "use_suggested_handicaps" }
  | ({ type: "set_handicaps"; member: number } & Partial<Wire.Handicaps>);

/** What the link to the room reports. */
export type News =
  | Wire.ServerMessage
  | { type: "chat_history"; lines: Line[] }
  | { type: "chat_deleted"; id: number }
  | SitePolicies
  | Restored
  | { type: "social"; blocks: string[] }
  // A team-mate's attack is cancelling the garbage of `seat`.
  | { type: "relief"; seat: number; from: number; lines: number }
  | ({ type: "status" } & Status)
  // Follows the first `room` message of each connection.
  | { type: "entered" }
  // There is no place in the room, and there will be none.
  | { type: "shut_out"; trouble: Trouble };

/** Everything that can change the state. */
export type Event =
  | News
  | { type: "play"; play: Play }
  | { type: "locals"; members: number[] }
  | { type: "joining"; from?: State["joining"] }
  | { type: "sent"; message: Command }
  | { type: "dialog"; dialog?: Dialog }
  | { type: "visibility"; hidden: boolean }
  | { type: "compared"; comparison: NonNullable<State["comparison"]> }
  | { type: "keep_name" }
  | { type: "code"; missing: boolean }
  | { type: "chat_draft"; text: string }
  | { type: "chat_drawer"; open: boolean }
  | { type: "chat_audience"; team: boolean }
  | { type: "chat_ignore"; player: string; on: boolean }
  | { type: "chat_submit" | "dismiss_result" | "start_when_inside" | "next_target" | "tick" };

export type Link = Pick<RoomLink, "session" | "send" | "flush">;

/** One use of the arena: a solo game, a versus room or a projector. */
export interface Screen {
  /** A function makes a link of its own, for a game that is seen from outside its room. */
  entry: Entry | ((session: Session, tell: (news: News) => void, signal: AbortSignal) => Link);
  /** To begin with. */
  state: State;
  view(state: State, arena: Arena): View;
  /** Does what a change calls for, such as sending a message or storing something. */
  react(event: Event, before: State, arena: Arena): void;
  onFrame?(frame: Wire.Frame, now: number, round: RoundView): void;
}

/** What a screen puts into the arena. */
export interface View {
  title: string;
  /** If it is not the title. */
  tabTitle?: string;
  /** For the bar. */
  tools?: Children;
  /** For when there are no boards to show. */
  stage?: Children;
  /** Absent until the screen can show the result. */
  result?: ResultParts;
  drawer?: Children;
  foot?: Children;
  dialog?: DialogView;
}

export interface ResultParts {
  /** A line under the outcome. */
  verdict?: string;
  /** Under that: how it compares with earlier games. */
  standing?: Children;
  news?: Children;
  actions?: Children;
  /** What Enter and the restart key do. */
  again?: () => void;
}

export interface DialogView {
  title: string;
  content: Children;
}
