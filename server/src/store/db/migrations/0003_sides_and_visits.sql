-- Nodes of the previous release go on writing while a site is upgraded, so new columns allow NULL. They lock
-- `players` before `results`, and so must this.

-- When a guest who has finished no game was last here, to within a day.
ALTER TABLE players ADD COLUMN seen_at BIGINT;

-- Seats with the same side played together. In the rows of earlier releases, NULL stands for the seat's number.
ALTER TABLE results ADD COLUMN side BIGINT;

-- Names that the host took from a player, who may not take them again.
CREATE TABLE barred_names (
    player_id   TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    folded_name TEXT NOT NULL,
    PRIMARY KEY (player_id, folded_name)
) WITHOUT ROWID;

-- Quick matches that a player left before they began.
CREATE TABLE dodges (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    at        BIGINT NOT NULL
);
CREATE INDEX dodges_by_player ON dodges (player_id, at);

-- Single values that all servers of a site share.
CREATE TABLE site_values (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
) WITHOUT ROWID;
