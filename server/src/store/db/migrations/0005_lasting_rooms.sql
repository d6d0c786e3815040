-- A room's id is its code without the node's name, so that it stays the same when the room moves.

-- What the open versus rooms would need after a restart.
CREATE TABLE kept_rooms (
    id        TEXT PRIMARY KEY,
    node      TEXT NOT NULL,
    memory    TEXT NOT NULL, -- JSON
    lapses_at BIGINT         -- NULL while the room is open
);

CREATE TABLE named_rooms (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    folded_name   TEXT NOT NULL UNIQUE,
    owner_id      TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    description   TEXT NOT NULL,
    password_hash TEXT,
    revision      BIGINT NOT NULL, -- counts its owner's edits
    locked_in     BIGINT NOT NULL, -- the revision that last changed the password
    pardoned_in   BIGINT NOT NULL, -- the revision that last lifted the kicks
    node          TEXT NOT NULL,   -- where it was last open
    memory        TEXT NOT NULL,   -- JSON: what it keeps while it is empty
    created_at    BIGINT NOT NULL
);
CREATE INDEX named_rooms_by_owner ON named_rooms (owner_id);

CREATE TABLE room_hosts (
    room_id   TEXT NOT NULL REFERENCES named_rooms (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    PRIMARY KEY (room_id, player_id)
) WITHOUT ROWID;
CREATE INDEX room_hosts_by_player ON room_hosts (player_id);

CREATE TABLE room_wins (
    room_id   TEXT NOT NULL REFERENCES named_rooms (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    game_id   TEXT NOT NULL,
    won_at    BIGINT NOT NULL,
    evening   BIGINT NOT NULL, -- when the first match of its evening was won
    PRIMARY KEY (room_id, player_id, game_id)
) WITHOUT ROWID;
CREATE INDEX room_wins_in_order ON room_wins (room_id, evening, won_at);
CREATE INDEX room_wins_by_player ON room_wins (player_id);
