"""Who is asking. Passwords are kept as argon2 hashes, and tokens as SHA-256 hashes."""

import asyncio
import hashlib
import secrets
import sqlite3
import time

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from .database import transaction
from .quotas import Quotas
from .refusals import Conflict, TooMany, Unauthorised

HASHES_AT_ONCE = 2  # each takes 64 MiB


def digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


class Accounts:
    def __init__(self, database: sqlite3.Connection, quotas: Quotas) -> None:
        self.database = database
        self.quotas = quotas
        self.hasher = PasswordHasher()
        self.hashing = asyncio.Semaphore(HASHES_AT_ONCE)
        self.limiter = MovingWindowRateLimiter(MemoryStorage())

    def count(self, rate: str, what: str, who: object) -> None:
        if not self.limiter.hit(parse(rate), what, str(who)):
            raise TooMany(f"Too many {what}. Wait a minute")

    async def sign_in(self, name: str, password: str, address: str) -> str:
        """Gives a token. A name that nobody has opens an account."""
        self.count(self.quotas.sign_ins_per_address, "tries from here", address)
        self.count(self.quotas.sign_ins_per_account, "tries", name.lower())
        known = self.database.execute("SELECT id, password_hash FROM accounts WHERE name = ?", [name]).fetchone()
        async with self.hashing:
            if not known:
                return self.register(name, await asyncio.to_thread(self.hasher.hash, password))
            try:
                await asyncio.to_thread(self.hasher.verify, known["password_hash"], password)
            except VerificationError:
                raise Unauthorised("That name has another password") from None
        with transaction(self.database):
            return self.issue(known["id"])

    def register(self, name: str, password_hash: str) -> str:
        with transaction(self.database):
            if self.database.execute("SELECT count(*) FROM accounts").fetchone()[0] >= self.quotas.accounts:
                raise Conflict("This world is full")
            added = self.database.execute(
                "INSERT INTO accounts (name, password_hash) VALUES (?, ?) ON CONFLICT DO NOTHING", [name, password_hash]
            )
            if not added.rowcount:
                raise Conflict("That name has just been taken")
            return self.issue(added.lastrowid)

    def issue(self, account: int | None) -> str:
        token, now = secrets.token_urlsafe(32), time.time()
        self.database.execute("DELETE FROM sessions WHERE expires <= ?", [now])
        self.database.execute(
            "INSERT INTO sessions VALUES (?, ?, ?)", [digest(token), account, now + self.quotas.token_seconds]
        )
        return token

    def holder(self, token: str) -> int:
        """The account whose token this is."""
        session = self.database.execute(
            "SELECT account FROM sessions WHERE token_hash = ? AND expires > ?", [digest(token), time.time()]
        ).fetchone()
        if not session:
            raise Unauthorised("Sign in again")
        self.count(self.quotas.requests_per_account, "requests", session["account"])
        return int(session["account"])

    def sign_out(self, token: str) -> None:
        self.database.execute("DELETE FROM sessions WHERE token_hash = ?", [digest(token)])
