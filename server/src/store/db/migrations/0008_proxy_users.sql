-- The accounts that the site's proxy signs in, by the name that it gives their user.
CREATE TABLE proxy_users (
    name TEXT NOT NULL PRIMARY KEY,
    player_id TEXT NOT NULL UNIQUE REFERENCES players (id) ON DELETE CASCADE
) WITHOUT ROWID;
