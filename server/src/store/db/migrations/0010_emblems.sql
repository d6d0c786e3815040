-- The emblems that players have chosen.

-- A player without a row has the emblem that the page makes from their id.
CREATE TABLE emblems (
    player_id TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    emblem    BIGINT NOT NULL
) WITHOUT ROWID;
