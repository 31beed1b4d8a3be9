"""How much the server allows. The rules have the limits that the game shares: a party, a journey and the world."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quotas:
    sign_ins_per_account: str = "5/minute"
    sign_ins_per_address: str = "20/minute"
    requests_per_account: str = "600/minute"  # the game makes 200, and one for each click
    accounts: int = 10_000
    token_seconds: float = 12 * 60 * 60
    body_bytes: int = 2048
