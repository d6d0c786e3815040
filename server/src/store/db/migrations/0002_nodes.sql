-- What the servers of one site know of each other. Times here are by the database's clock.

CREATE TABLE nodes (
    name     TEXT PRIMARY KEY,
    instance TEXT NOT NULL, -- new with each start of the process
    seen_at  BIGINT NOT NULL,
    rooms    TEXT NOT NULL  -- its public rooms, as JSON
) WITHOUT ROWID;

-- The quick match queue.
CREATE TABLE tickets (
    player_id  TEXT PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    node       TEXT NOT NULL REFERENCES nodes (name) ON DELETE CASCADE,
    rating     BIGINT NOT NULL,
    entered_at BIGINT NOT NULL,
    room       TEXT -- set once, by whichever node pairs the ticket
) WITHOUT ROWID;

-- Which node holds the room of each link that carries a key.
CREATE TABLE meetings (
    key_hash   TEXT PRIMARY KEY,
    node       TEXT NOT NULL REFERENCES nodes (name) ON DELETE CASCADE,
    room       TEXT NOT NULL,
    claimed_at BIGINT NOT NULL
) WITHOUT ROWID;
