"""What is wrong with an input, and where."""

from dataclasses import dataclass

LONGEST_QUOTE = 160


@dataclass(frozen=True, order=True)
class Origin:
    """A place in a source file. Line 0 stands for the whole file."""

    file: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True)
class Problem:
    """Reads as `file:line: cause`, then the line itself, then what to do."""

    origin: Origin
    cause: str
    advice: str
    quote: str = ""
    choices: tuple[str, ...] = ()  # lines to copy

    def __str__(self) -> str:
        quote = self.quote.strip()
        if len(quote) > LONGEST_QUOTE:
            quote = quote[:LONGEST_QUOTE] + "..."
        lines = [f"{self.origin}: {self.cause}", *([f"    {quote}"] if quote else []), self.advice]
        lines += [f"    {line}" for choice in self.choices for line in choice.split("\n")]
        # Text from a damaged file must not reach the terminal as control codes.
        return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


class InputError(Exception):
    """A problem that stops the work."""

    def __init__(self, origin: Origin, cause: str, advice: str, quote: str = "", choices: tuple[str, ...] = ()) -> None:
        self.problem = Problem(origin, cause, advice, quote, choices)
        super().__init__(str(self.problem))
