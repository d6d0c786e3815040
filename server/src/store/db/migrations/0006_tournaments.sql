-- A tournament is the sum of its rows in `tournament_changes`. The columns from `name` to `wake_at` repeat what lists
-- need of that sum, and are written with each change.
CREATE TABLE tournaments (
    id           TEXT PRIMARY KEY,
    version      BIGINT NOT NULL, -- of its last change
    name         TEXT NOT NULL,
    format       TEXT NOT NULL,
    state        TEXT NOT NULL,
    public       BIGINT NOT NULL,
    entrants     BIGINT NOT NULL,
    starts_at    BIGINT,
    started_at   BIGINT,
    finished_at  BIGINT,
    wake_at      BIGINT,          -- from when a node must see to it
    created_at   BIGINT NOT NULL,
    room_id      TEXT REFERENCES named_rooms (id) ON DELETE SET NULL,
    season       BIGINT,
    runner       TEXT,            -- the process that holds its rooms: an `instance` in `nodes`
    live         TEXT NOT NULL,   -- JSON: the runner's account of the matches that are due
    live_version BIGINT NOT NULL,
    announced    BIGINT NOT NULL DEFAULT 0 -- a node has taken its result for the webhook
);
CREATE INDEX unannounced_tournaments ON tournaments (finished_at) WHERE announced = 0;
CREATE INDEX tournaments_awake ON tournaments (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX public_tournaments ON tournaments (state, finished_at) WHERE public = 1;
CREATE INDEX tournaments_by_room ON tournaments (room_id, season);
CREATE INDEX unstarted_tournaments ON tournaments (created_at) WHERE started_at IS NULL;

CREATE TABLE tournament_changes (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    version       BIGINT NOT NULL,
    made_at       BIGINT NOT NULL,
    changes       TEXT NOT NULL, -- JSON: those of one transaction. It names entrants only by number
    PRIMARY KEY (tournament_id, version)
);

CREATE TABLE tournament_entrants (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    number        BIGINT NOT NULL,
    player_id     TEXT REFERENCES players (id) ON DELETE SET NULL, -- NULL for a built-in bot or a deleted player
    bot_level     BIGINT,
    entered       BIGINT NOT NULL, -- and has not left
    place         BIGINT,          -- once the tournament has finished
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;
CREATE INDEX tournament_entrants_by_player ON tournament_entrants (player_id);

CREATE TABLE tournament_organisers (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    player_id     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    since         BIGINT NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
) WITHOUT ROWID;
CREATE INDEX tournament_organisers_by_player ON tournament_organisers (player_id);

-- Their replays are kept for good.
CREATE TABLE tournament_games (
    game_id TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE weekly_tournaments (
    room_id  TEXT PRIMARY KEY REFERENCES named_rooms (id) ON DELETE CASCADE,
    schedule TEXT NOT NULL, -- JSON
    next_at  BIGINT,        -- NULL once it has been turned off
    season   BIGINT NOT NULL
);
CREATE INDEX weekly_tournaments_by_time ON weekly_tournaments (next_at);
