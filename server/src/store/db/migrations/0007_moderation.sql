-- Moderators, what they have laid down and done, and what they are given to look at.

CREATE TABLE moderators (
    player_id  TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    granted_at BIGINT NOT NULL
) WITHOUT ROWID;

-- The policies and the announcement, each as JSON.
CREATE TABLE site_settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE restraints (
    player_id   TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    muted_until BIGINT NOT NULL,
    name_locked BIGINT NOT NULL
) WITHOUT ROWID;

-- Where each player last came from, as a keyed hash.
CREATE TABLE addresses (
    player_id    TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    address_hash TEXT NOT NULL,
    seen_at      BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX addresses_by_hash ON addresses (address_hash);

CREATE TABLE address_bans (
    player_id    TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    address_hash TEXT NOT NULL,
    ends_at      BIGINT NOT NULL
) WITHOUT ROWID;

-- The keys in links that let someone sign up, or become the first moderator.
CREATE TABLE invitations (
    id              TEXT PRIMARY KEY,
    key_hash        TEXT NOT NULL UNIQUE,
    first_moderator BIGINT NOT NULL,
    uses_left       BIGINT NOT NULL,
    ends_at         BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE reports (
    id          TEXT PRIMARY KEY,
    filed_at    BIGINT NOT NULL,
    about       TEXT NOT NULL,
    player_id   TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name        TEXT NOT NULL, -- at the time
    reporter_id TEXT REFERENCES players (id) ON DELETE SET NULL,
    reason      TEXT NOT NULL,
    game_id     TEXT REFERENCES games (id) ON DELETE SET NULL,
    line        BIGINT,
    evidence    TEXT,          -- JSON, for a game that the server itself has marked
    resolved    BIGINT NOT NULL
);
CREATE INDEX reports_in_order ON reports (resolved, filed_at);
CREATE INDEX reports_by_player ON reports (player_id);
CREATE INDEX reports_by_reporter ON reports (reporter_id);
CREATE INDEX reports_by_game ON reports (game_id);

CREATE TABLE report_lines (
    report_id TEXT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
    room      TEXT NOT NULL,
    line      BIGINT NOT NULL,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name      TEXT NOT NULL,
    said      TEXT NOT NULL,
    to_team   BIGINT NOT NULL,
    said_at   BIGINT NOT NULL, -- microseconds, so that lines keep their order
    PRIMARY KEY (report_id, room, line)
);
CREATE INDEX report_lines_by_player ON report_lines (player_id);

-- Empty unless the host has turned the log on. Its columns are those of `report_lines`.
CREATE TABLE chat_log (
    ends_at   BIGINT NOT NULL,
    room      TEXT NOT NULL,
    line      BIGINT NOT NULL,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name      TEXT NOT NULL,
    said      TEXT NOT NULL,
    to_team   BIGINT NOT NULL,
    said_at   BIGINT NOT NULL,
    PRIMARY KEY (said_at, room, line)
);
CREATE INDEX chat_log_by_player ON chat_log (player_id, said_at);
CREATE INDEX chat_log_by_room ON chat_log (room, said_at);
CREATE INDEX chat_log_by_end ON chat_log (ends_at);

CREATE TABLE moderation_log (
    id           TEXT PRIMARY KEY,
    done_at      BIGINT NOT NULL,
    command_line BIGINT NOT NULL,
    moderator_id TEXT REFERENCES players (id) ON DELETE SET NULL,
    action       TEXT NOT NULL,
    player_id    TEXT REFERENCES players (id) ON DELETE SET NULL,
    detail       TEXT NOT NULL, -- JSON
    reason       TEXT NOT NULL,
    is_undo      BIGINT NOT NULL,
    subject      TEXT NOT NULL, -- only the latest entry on a subject can be undone
    undo         TEXT           -- JSON
);
CREATE INDEX moderation_log_in_order ON moderation_log (done_at);
CREATE INDEX moderation_log_by_moderator ON moderation_log (moderator_id);
CREATE INDEX moderation_log_by_player ON moderation_log (player_id);
CREATE INDEX moderation_log_by_subject ON moderation_log (subject);

-- What every running server must act on, for a minute.
CREATE TABLE moderation_orders (
    id        TEXT PRIMARY KEY,
    body      TEXT NOT NULL, -- JSON
    posted_at BIGINT NOT NULL
);

-- Who and what is on each node, as of the last time that a moderator looked.
CREATE TABLE rolls (
    node     TEXT PRIMARY KEY REFERENCES nodes (name) ON DELETE CASCADE,
    taken_at BIGINT NOT NULL, -- by the database's clock
    body     TEXT NOT NULL    -- JSON
);
