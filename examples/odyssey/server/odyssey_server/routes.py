"""The REST API. Every handler is `async`, so all run on one thread, each to its end: that is why none can race."""

from dataclasses import dataclass
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, Path, Query, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from odyssey import rules
from odyssey.rules import Hero

from . import schemas
from .accounts import Accounts
from .realm import Realm
from .refusals import NotFound, Unauthorised

LONGEST_PAGE = 200
BIOMES, SITES = (get_args(schemas.Region.model_fields[name].annotation) for name in ("biome", "site"))
PROBLEMS: dict[int | str, dict[str, Any]] = {
    **{status: {"model": schemas.Problem} for status in (400, 401, 404, 409, 422, 429, 503)},
    413: {"description": "The body is too large"},
}

router = APIRouter(responses=PROBLEMS)


@dataclass(frozen=True)
class Caller:
    """One dependency has it all, since each costs FastAPI about as much as a whole view does."""

    token: str
    account: int
    realm: Realm


async def identify(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
) -> Caller:
    if not bearer:
        raise Unauthorised("Sign in first")
    return Caller(bearer.credentials, accounts_of(request).holder(bearer.credentials), request.state.realm)


def accounts_of(request: Request) -> Accounts:
    accounts: Accounts = request.state.accounts
    return accounts


SignedIn = Annotated[Caller, Depends(identify)]
Number = Annotated[int, Path(ge=0, lt=2**31)]
Offset = Annotated[int, Query(ge=0, lt=2**31)]
Limit = Annotated[int, Query(ge=1, le=LONGEST_PAGE)]


def described(region: rules.Region) -> schemas.Region:
    x, y = int(region.place.real), int(region.place.imag)
    return schemas.Region(number=region.number, x=x, y=y, biome=BIOMES[region.biome], site=SITES[region.site])


def city_of(realm: Realm, region: rules.Region) -> schemas.City:
    prices = {name: realm.world.price(region, good) for good, name in enumerate(rules.GOODS)}
    return schemas.City(
        region=described(region), name=region.title(), sells=rules.GOODS[region.export()], prices=prices
    )


def character_of(hero: Hero) -> schemas.Character:
    return schemas.Character(**vars(hero))


def journey_of(realm: Realm, hero: Hero) -> schemas.Journey:
    at, *ahead = (described(realm.region(number)) for number in (hero.place, *hero.route))
    return schemas.Journey(at=at, ahead=ahead)


@router.post("/sessions", status_code=201, tags=["sessions"])
async def sign_in(credentials: schemas.Credentials, request: Request) -> schemas.Session:
    """A name that nobody has opens an account. Send the token as `Authorization: Bearer TOKEN`."""
    accounts = accounts_of(request)
    token = await accounts.sign_in(
        credentials.name, credentials.password, request.client.host if request.client else ""
    )
    return schemas.Session(token=token, expires_in=accounts.quotas.token_seconds)


@router.delete("/sessions/current", status_code=204, tags=["sessions"])
async def sign_out(caller: SignedIn, request: Request) -> None:
    accounts_of(request).sign_out(caller.token)


@router.get("/view", response_model=schemas.View, tags=["characters"])
async def view(caller: SignedIn) -> JSONResponse:
    """All that the game draws, in one answer. Asking for it also shows your characters to others."""
    # It is plain data already, and by far the commonest request, so it skips the model.
    return JSONResponse(caller.realm.view(caller.account))


@router.get("/regions", tags=["world"])
async def list_regions(caller: SignedIn, offset: Offset = 0, limit: Limit = 100) -> list[schemas.Region]:
    return [described(region) for region in caller.realm.world.regions[offset : offset + limit]]


@router.get("/regions/{number}", tags=["world"])
async def get_region(caller: SignedIn, number: Number) -> schemas.Region:
    return described(caller.realm.region(number))


@router.get("/cities", tags=["world"])
async def list_cities(caller: SignedIn, offset: Offset = 0, limit: Limit = 100) -> list[schemas.City]:
    return [city_of(caller.realm, region) for region in caller.realm.all_cities()[offset : offset + limit]]


@router.get("/cities/{number}", tags=["world"])
async def get_city(caller: SignedIn, number: Number) -> schemas.City:
    """A city has the number of its region."""
    region = caller.realm.region(number)
    if region.site != rules.CITY:
        raise NotFound("That region has no city")
    return city_of(caller.realm, region)


@router.get("/characters", tags=["characters"])
async def list_characters(caller: SignedIn) -> list[schemas.Character]:
    return [character_of(hero) for hero in caller.realm.party(caller.account)]


@router.post("/characters", status_code=201, tags=["characters"])
async def create_character(caller: SignedIn, new: schemas.NewCharacter) -> schemas.Character:
    return character_of(caller.realm.create(caller.account, new.name, new.calling))


@router.get("/characters/{number}", tags=["characters"])
async def get_character(caller: SignedIn, number: Number) -> schemas.Character:
    return character_of(caller.realm.character(caller.account, number))


@router.get("/characters/{number}/choices", tags=["characters"])
async def list_choices(caller: SignedIn, number: Number) -> list[str]:
    return [*caller.realm.world.choices(caller.realm.character(caller.account, number))]


@router.post("/characters/{number}/choices", tags=["characters"])
async def choose(caller: SignedIn, number: Number, choice: schemas.Choice) -> schemas.Character:
    """The words hold the amount and the price, so a deal that has changed since they were read is refused."""
    return character_of(caller.realm.choose(caller.account, number, choice.words))


@router.get("/characters/{number}/journey", tags=["journeys"])
async def get_journey(caller: SignedIn, number: Number) -> schemas.Journey:
    return journey_of(caller.realm, caller.realm.character(caller.account, number))


@router.post("/characters/{number}/journey", tags=["journeys"])
async def set_out(caller: SignedIn, number: Number, goal: schemas.Destination) -> schemas.Journey:
    """Replaces any journey under way. The server finds the route."""
    return journey_of(caller.realm, caller.realm.travel(caller.account, number, complex(goal.x, goal.y)))
