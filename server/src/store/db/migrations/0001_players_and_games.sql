-- Times are milliseconds since 1970. Flags are 0 or 1.

CREATE TABLE players (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    folded_name   TEXT NOT NULL,
    password_hash TEXT, -- NULL for a guest
    bot           BIGINT NOT NULL,
    banned        BIGINT NOT NULL,
    rating        DOUBLE PRECISION NOT NULL,
    deviation     DOUBLE PRECISION NOT NULL,
    volatility    DOUBLE PRECISION NOT NULL,
    rated_games   BIGINT NOT NULL,
    rated_wins    BIGINT NOT NULL,
    rated_at      BIGINT,
    played_at     BIGINT,
    created_at    BIGINT NOT NULL
);
CREATE INDEX players_by_name ON players (folded_name);
CREATE UNIQUE INDEX claimed_names ON players (folded_name) WHERE password_hash IS NOT NULL;
CREATE INDEX unused_guests ON players (created_at) WHERE password_hash IS NULL AND played_at IS NULL;

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    created_at BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX sessions_by_player ON sessions (player_id);

CREATE TABLE games (
    id          TEXT PRIMARY KEY,
    mode        TEXT NOT NULL,
    finished_at BIGINT NOT NULL,
    day         BIGINT NOT NULL, -- the day whose tables the game counts for
    rated       BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE results (
    game_id       TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat          BIGINT NOT NULL,
    player_id     TEXT REFERENCES players (id), -- NULL for a built-in bot or a deleted player
    name          TEXT,                         -- NULL for a deleted player
    bot           BIGINT NOT NULL,
    place         BIGINT NOT NULL,
    score         BIGINT NOT NULL,
    lines         BIGINT NOT NULL,
    ms            BIGINT NOT NULL,
    ranked        BIGINT NOT NULL,
    personal_best BIGINT NOT NULL,              -- at the time
    rating_before BIGINT,
    rating_after  BIGINT,
    finished_at   BIGINT NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player_id, finished_at);

CREATE TABLE replays (
    game_id     TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    finished_at BIGINT NOT NULL,
    gzip        BLOB NOT NULL
);
CREATE INDEX replays_by_age ON replays (finished_at, game_id);

-- One row for each player on each chart: the high-score tables and the ladder. Lower keys rank higher.
CREATE TABLE standings (
    player_id   TEXT NOT NULL REFERENCES players (id),
    chart       TEXT NOT NULL,
    sort_key    BIGINT NOT NULL,
    bucket      BIGINT NOT NULL,
    achieved_at BIGINT NOT NULL,
    game_id     TEXT REFERENCES games (id),
    PRIMARY KEY (player_id, chart)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (chart, bucket, sort_key, achieved_at, player_id);
CREATE INDEX standings_by_game ON standings (game_id);

CREATE TABLE bucket_sizes (
    chart   TEXT NOT NULL,
    bucket  BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (chart, bucket)
) WITHOUT ROWID;

CREATE TABLE daily_seeds (
    day  BIGINT PRIMARY KEY,
    seed BLOB NOT NULL
);

-- Changes to a player that every running server must act on.
CREATE TABLE notices (
    id        TEXT PRIMARY KEY,
    player_id TEXT NOT NULL,
    kind      TEXT NOT NULL,
    posted_at BIGINT NOT NULL
) WITHOUT ROWID;
