-- Who is online on each node, and what players have set about each other.

-- A player without a row has 0 in each.
CREATE TABLE player_options (
    player_id      TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    appear_offline BIGINT NOT NULL,
    solo_watchable BIGINT NOT NULL,
    passing        BIGINT NOT NULL -- a guest who has only looked around, and is soon forgotten
) WITHOUT ROWID;

CREATE TABLE relations (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    other_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    kind      TEXT NOT NULL, -- 'follow' or 'block'
    PRIMARY KEY (player_id, other_id)
) WITHOUT ROWID;
CREATE INDEX relations_by_other ON relations (other_id);

-- The players and live games of each node. Only that node writes its rows, so their versions commit in order, and
-- the others read only what has changed.
CREATE TABLE presence (
    node    TEXT NOT NULL REFERENCES nodes (name) ON DELETE CASCADE,
    subject TEXT NOT NULL,
    version BIGINT NOT NULL,
    entry   TEXT, -- JSON; NULL for a minute after it has gone
    PRIMARY KEY (node, subject)
) WITHOUT ROWID;
CREATE INDEX presence_by_version ON presence (node, version);

-- What other nodes have to tell a node, until it has read it.
CREATE TABLE letters (
    node    TEXT NOT NULL REFERENCES nodes (name) ON DELETE CASCADE,
    sent_at BIGINT NOT NULL,
    body    TEXT NOT NULL
);
CREATE INDEX letters_by_node ON letters (node);
