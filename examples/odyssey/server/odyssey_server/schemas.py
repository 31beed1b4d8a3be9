"""What requests may hold, and what answers do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from odyssey.rules import CALLINGS, LONGEST_NAME, Hero

NO_CONTROL_CHARACTERS = r"^[^\x00-\x1f\x7f-\x9f]+$"
Coordinate = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class Body(BaseModel):
    """A request cannot set what it is not asked for, such as a price."""

    model_config = ConfigDict(extra="forbid")


class Credentials(Body):
    name: str = Field(max_length=24, pattern=NO_CONTROL_CHARACTERS)
    password: str = Field(min_length=8, max_length=128, json_schema_extra={"format": "password"})


class NewCharacter(Body):
    name: str = Field(max_length=LONGEST_NAME, pattern=NO_CONTROL_CHARACTERS)
    calling: int = Field(ge=0, lt=len(CALLINGS), description=f"In turn from 0: {', '.join(CALLINGS)}")


class Destination(Body):
    x: Coordinate = Field(description="Eastwards")
    y: Coordinate = Field(description="Southwards")


class Choice(Body):
    words: str = Field(max_length=40, description="One of the character's choices, as it was given")


class Session(BaseModel):
    token: str
    expires_in: float = Field(description="Seconds")


class Region(BaseModel):
    number: int = Field(description="Its turn in the spiral")
    x: int
    y: int
    biome: Literal["ocean", "shallows", "shore", "meadow", "forest", "hills", "mountains"]
    site: Literal["wilds", "city", "ruin"]


class City(BaseModel):
    region: Region
    name: str
    sells: str = Field(description="It buys the other goods")
    prices: dict[str, int] = Field(description="Today's")


class Journey(BaseModel):
    at: Region
    ahead: list[Region] = Field(description="One is walked in each tick, unless someone bars the way")


@dataclass
class Character(Hero):
    """Places are regions' numbers. Each line of the log is a tone, from 0 to 4, and its words."""

    log: Sequence[Sequence[int | str]] = ()  # type: ignore[assignment]


class Other(BaseModel):
    id: int
    name: str
    calling: int
    chapter: int
    place: int


class View(BaseModel):
    clock: int = Field(description="Ticks since the world began")
    characters: list[Character]
    others: list[Other]


class Problem(BaseModel):
    detail: str
