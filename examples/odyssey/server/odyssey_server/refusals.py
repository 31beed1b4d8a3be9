"""The reasons for which a request is not carried out. Each has its HTTP status, and words that a player can read."""

from http import HTTPStatus


class Refusal(Exception):
    status: HTTPStatus


class Unauthorised(Refusal):
    status = HTTPStatus.UNAUTHORIZED


class NotFound(Refusal):
    status = HTTPStatus.NOT_FOUND


class Conflict(Refusal):
    status = HTTPStatus.CONFLICT


class TooMany(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS
