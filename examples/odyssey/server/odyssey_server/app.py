"""The application: the routes, the clock that runs beside them, and how a refusal is answered."""

import asyncio
import gc
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from odyssey.rules import TICK_MILLISECONDS

from .accounts import Accounts
from .quotas import Quotas
from .realm import Realm
from .refusals import Refusal, Unauthorised
from .routes import router

# Or the environment could have requests reported to a collector.
NO_TELEMETRY = {"auto_configure": False, "logs": False, "metrics": False, "tracing": False}

log = logging.getLogger("uvicorn.error")


async def keep_time(realm: Realm) -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + TICK_MILLISECONDS / 1000
        try:
            realm.tick()
        except Exception as error:  # such as a full disk, which may pass
            log.error("Nobody moved in this tick: %r", error)
        await asyncio.sleep(due - loop.time())


def create_app(database: sqlite3.Connection, quotas: Quotas) -> FastAPI:
    """It must be served on the thread that opened the database."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        realm = Realm(database)
        gc.freeze()  # regions last for ever, and each full collection would pause to visit them all
        clock = asyncio.create_task(keep_time(realm))
        yield {"realm": realm, "accounts": Accounts(database, quotas)}
        clock.cancel()
        database.close()

    # Its page at /docs has its scripts from this server, and not from another host.
    app = FastAPIOffline(title="Odyssey", version="1", redoc_url=None, lifespan=lifespan, telemetry=NO_TELEMETRY)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=quotas.body_bytes)
    app.include_router(router)

    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> JSONResponse:
        headers = {"WWW-Authenticate": "Bearer"} if isinstance(refusal, Unauthorised) else {}
        return JSONResponse({"detail": str(refusal)}, refusal.status, headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        """FastAPI's own answer repeats the input, which may be a password."""
        first = error.errors()[0]
        field = ascii(first["loc"][-1]).strip("'")
        return JSONResponse({"detail": f"{field}: {first['msg']}"}, HTTPStatus.UNPROCESSABLE_ENTITY)

    @app.exception_handler(sqlite3.OperationalError)
    async def unsaved(_: Request, error: sqlite3.OperationalError) -> JSONResponse:
        log.error("A request was not carried out: %s", error)
        return JSONResponse({"detail": "The server cannot save just now"}, HTTPStatus.SERVICE_UNAVAILABLE)

    return app
