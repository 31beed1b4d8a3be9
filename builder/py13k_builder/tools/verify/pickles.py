"""What a pickle holds, as text. Its bytes also tell which equal constants were one object, and packing changes that."""

import io
import pickle
from collections.abc import Iterator
from typing import Any, Self

OPENINGS = tuple(pickle.PROTO + bytes([version]) for version in range(2, pickle.HIGHEST_PROTOCOL + 1))


class StandIn:
    """Takes the place of every class and function that a pickle names, and keeps what it is given."""

    given: list[object]

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        made = super().__new__(cls)
        made.given = [*args, *kwargs.items()]
        return made

    def __setstate__(self, state: object) -> None:
        self.given.append(state)

    def __setitem__(self, key: object, value: object) -> None:
        self.given.append((key, value))

    def extend(self, items: list[object]) -> None:
        self.given += items

    def __repr__(self) -> str:
        return type(self).__name__


class Reader(pickle.Unpickler):
    """It imports and calls nothing."""

    def find_class(self, module: str, name: str) -> Any:
        return type(f"{module}.{name}", (StandIn,), {})


def entries(whole: object) -> Iterator[str]:
    """A line for each value, as `pickle['gold'] = 500`. What can change is told once, however many hold it."""
    paths: dict[int, str] = {}
    waiting: list[tuple[str, Any]] = [("pickle", whole)]
    while waiting:
        path, value = waiting.pop()
        if isinstance(value, list | dict | set | StandIn) and paths.setdefault(id(value), path) is not path:
            yield f"{path} is {paths[id(value)]}\n"
        elif isinstance(value, set | frozenset):
            yield f"{path} = {type(value).__name__} of {', '.join(sorted(map(repr, value)))}\n"
        elif isinstance(value, list | tuple | dict | StandIn):
            yield f"{path} = {type(value).__name__}\n"
            items = value.given if isinstance(value, StandIn) else value
            pairs = items.items() if isinstance(items, dict) else enumerate(items)
            waiting += reversed([(f"{path}[{key!r}]", item) for key, item in pairs])
        else:
            yield f"{path} = {value!r}\n"


def pickled_text(data: bytes) -> str | None:
    """None unless the data is one or more whole pickles."""
    if not data.startswith(OPENINGS):
        return None
    file = io.BytesIO(data)
    texts: list[str] = []
    try:
        while file.tell() < len(data):
            texts += entries(Reader(file).load())
    except Exception:  # pickle documents no list of what damaged data may raise
        return None
    return "".join(texts)
