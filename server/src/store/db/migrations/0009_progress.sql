-- A game with another goal than its mode's usual one has a `games.mode` such as 'sprint-20'. Earlier releases
-- leave a mode that they do not know off every table.

-- NULL in the rows of earlier releases.
ALTER TABLE results ADD COLUMN pieces BIGINT;

CREATE TABLE account_settings (
    player_id TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    file      TEXT NOT NULL -- a JSON object
);

-- What an account has done in lessons, puzzles and reviews. Only browsers read the values.
CREATE TABLE progress (
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    collection TEXT NOT NULL,
    name       TEXT NOT NULL,
    value      TEXT NOT NULL,   -- JSON
    at         BIGINT NOT NULL, -- by the clock of the device that wrote it
    revision   BIGINT NOT NULL, -- grows with each of the account's uploads
    PRIMARY KEY (player_id, collection, name)
) WITHOUT ROWID;
