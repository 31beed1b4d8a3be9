PRAGMA application_id = 1329879379;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, password_hash TEXT NOT NULL);
INSERT INTO "accounts" VALUES(1,'Ann','');
CREATE TABLE characters (
    id INTEGER PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts,
    name TEXT, calling INTEGER, chapter INTEGER, place INTEGER, x INTEGER, y INTEGER, is_walking INTEGER, hero TEXT
);
INSERT INTO "characters" VALUES(1,1,'Penelope',2,0,1,1,0,1,'{"id": 1, "name": "Penelope", "calling": 2, "place": 1, "home": 0, "gold": 4, "level": 1, "experience": 0, "wounds": 0, "spear": 0, "errand": 0, "chapter": 0, "foe": 0, "foe_wounds": 0, "stranger": 0, "threat": 0, "spent": 0, "cargo": [6, 0, 0, 0], "route": [10, 27], "trail": [0, 1], "log": [[4, "You are home from Troy, but the sea will not let you sleep. The seer says: \"Carry this oar inland, until you meet one who cannot name it.\""], [1, "You shake hands on 36 gold."]]}');
CREATE TABLE sessions (
    token_hash BLOB PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts, expires REAL NOT NULL
);
CREATE TABLE world (seed INTEGER NOT NULL, clock INTEGER NOT NULL, regions INTEGER NOT NULL);
INSERT INTO "world" VALUES(152,1,1028);
CREATE INDEX characters_by_account ON characters (account);
CREATE INDEX walking_characters ON characters (is_walking);
COMMIT;
