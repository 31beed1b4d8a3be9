"""The SQLite file. A transaction is on the disk before its request is answered."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from odyssey.rules import SEED

APPLICATION_ID, VERSION = 0x4F445953, 1  # "ODYS"
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
-- Regions follow from the seed, so it is enough to know how many have been made.
CREATE TABLE world (seed INTEGER NOT NULL, clock INTEGER NOT NULL, regions INTEGER NOT NULL);
INSERT INTO world VALUES ({SEED}, 0, 1);
CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, password_hash TEXT NOT NULL);
CREATE TABLE sessions (
    token_hash BLOB PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts, expires REAL NOT NULL
);
-- `hero` is the whole character, as JSON. The other columns repeat what queries need of it.
CREATE TABLE characters (
    id INTEGER PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts,
    name TEXT, calling INTEGER, chapter INTEGER, place INTEGER, x INTEGER, y INTEGER, is_walking INTEGER, hero TEXT
);
CREATE INDEX characters_by_account ON characters (account);
CREATE INDEX walking_characters ON characters (is_walking);
COMMIT;
"""


class UnusableDatabase(Exception):
    pass


def open_database(path: Path) -> sqlite3.Connection:
    """Makes it if it is not there, and leaves alone a file that is anything else."""
    try:
        if not path.exists():
            path.touch(mode=0o600)
        database = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            prepare(database)
        except Exception:
            database.close()
            raise
    except (OSError, sqlite3.Error, UnusableDatabase) as error:
        is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        raise UnusableDatabase(f"{path}: {'another program is using it' if is_busy else error}") from None
    return database


def prepare(database: sqlite3.Connection) -> None:
    # The world has one clock, so it has one server.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        database.executescript(SCHEMA)
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise UnusableDatabase("this is not a world of Odyssey")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
        raise UnusableDatabase(f"it has version {version}, and this server reads version {VERSION}")
    if (seed := database.execute("SELECT seed FROM world").fetchone()[0]) != SEED:
        raise UnusableDatabase(f"its land was made with the seed {seed}, and the rules now have {SEED}")
    database.executescript("""
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;
        PRAGMA foreign_keys = ON;
        PRAGMA temp_store = MEMORY;
        BEGIN EXCLUSIVE; COMMIT;
    """)
    database.row_factory = sqlite3.Row


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """Never await in one: requests share the connection, and take turns only because each runs to its end."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield
