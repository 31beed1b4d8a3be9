"""What a comparison proves, in words."""

import re
import textwrap
from dataclasses import dataclass
from enum import Enum, auto

from py13k_builder.tools.check.wording import count
from py13k_builder.tools.verify.compare import Comparison, Sight, Trial
from py13k_builder.tools.verify.playback import Ending, Frame, How
from py13k_builder.tools.verify.wording import agreement, reach, told, unopened

RECORD = "record a play with `py13k run --record FILE`, and pass it to --replay"
SLOW = "If it is only slow, raise --timeout."
NO_DISPLAY = re.compile(r"(open|connect to) (the |X )?display|\$DISPLAY", re.IGNORECASE)
DISPLAY_ADVICE = "It uses a library that needs a display, such as GLUT or Tk. Verify on a desktop, or under `xvfb-run`."
NO_REPEAT = "The source does not repeat: with the same seed, clock and input, two runs of it differ."
NO_REPEAT_ADVICE = (
    "So the zip cannot be judged. Look for threads, the network, id(), sets of functions or classes, and files that\n"
    "lie outside the project and the home folder."
)


class Result(Enum):
    SAME = auto()
    DIFFERENT = auto()
    UNPROVED = auto()


@dataclass(frozen=True)
class Finding:
    result: Result
    message: str
    warnings: tuple[str, ...] = ()


def judge(comparison: Comparison, trial: Trial) -> Finding:
    source, other, count = comparison.source, comparison.other, len(comparison.agreed)
    if not comparison.source_repeats:
        return Finding(Result.UNPROVED, lines(NO_REPEAT, contrast(comparison, "One run", "another"), NO_REPEAT_ADVICE))
    drawn = count + isinstance(source, Frame)
    faults = told([each for each in comparison.differences if each.source_repeats], drawn)
    unsteady = told([each for each in comparison.differences if not each.source_repeats], drawn)
    if isinstance(source, Ending) and has_failed(source, other) and not faults:
        headline = f"The source itself {did(source, count)}, so the zip cannot be judged."
        return Finding(Result.UNPROVED, lines(headline, quoted(source), advice_on(source)))
    if source != other or faults:
        advice = SLOW if isinstance(other, Ending) and other.how is How.HUNG else ""
        headline = "The zip differs from its source."
        parting = contrast(comparison, "The source", "the zip") if source != other else ""
        return Finding(Result.DIFFERENT, lines(headline, *faults, parting, advice))
    if unsteady and not count:
        return Finding(Result.UNPROVED, lines(NO_REPEAT, *unsteady, NO_REPEAT_ADVICE))

    finding = judge_agreement(comparison.agreed, source if isinstance(source, Ending) else None, trial)
    effects, coverage, warnings = comparison.effects, comparison.coverage, finding.warnings
    if unsteady:
        warnings += (lines("the source does not repeat in all that it does. What varies was not compared.", *unsteady),)
    summary = agreement(effects) if effects and not unsteady else ""
    reached = reach(coverage) if coverage and coverage.total else ""
    idle = unopened({name: cost for name, cost in trial.data.items() if name not in comparison.opened})
    return Finding(finding.result, lines(finding.message, summary, reached, idle), warnings)


def has_failed(source: Ending, other: Sight | None) -> bool:
    """A status that the source chose is one more thing that the zip must match."""
    return source.how in (How.CRASHED, How.HUNG) or (source.how is How.FAILED and source == other)


def advice_on(failure: Ending) -> str:
    if failure.how is How.HUNG:
        return SLOW
    return DISPLAY_ADVICE if NO_DISPLAY.search(failure.details) else "Mend the game, and verify it again."


def judge_agreement(frames: tuple[Frame, ...], ending: Ending | None, trial: Trial) -> Finding:
    if not frames:
        how = "quit" if ending and ending.how is How.QUIT else "went on waiting"
        headline = f"Nothing was drawn, so little is proved: source and zip both {how} without showing a frame."
        advice = "A frame ends at pygame.display.flip() or update(). Check that the entry starts the game."
        return Finding(Result.UNPROVED, lines(headline, quoted(ending), advice))
    distinct = len(set(frames))
    if distinct == 1 and frames[0].is_blank:
        headline = f"Nothing was drawn, so nothing is proved: the window was blank for {count(len(frames), 'frame')}."
        return Finding(Result.UNPROVED, lines(headline, f"Raise --frames, or {RECORD}."))

    message = f"Source and zip drew the same {count(len(frames), 'frame')} ({distinct:,} distinct)."
    warnings = []
    if distinct == 1:
        warnings.append(f"every frame was the same picture, which proves little. To get further, {RECORD}.")
    elif all(frame.is_blank for frame in frames):
        warnings.append(f"every frame was blank, all of one colour, which proves little. To get further, {RECORD}.")
    if ending and ending.how is How.STALLED:
        warnings.append(f"both then stopped drawing, to wait for some other input. To get further, {RECORD}.")
    elif ending:
        message += " Then both quit."
        if len(frames) < min(trial.frames, trial.replay.length):
            warnings.append("the recorded play went on for longer. If the game has changed since, record it again.")
    return Finding(Result.SAME, message, tuple(warnings))


def contrast(comparison: Comparison, first_name: str, second_name: str) -> str:
    first, second, count = comparison.source, comparison.other, len(comparison.agreed)
    if pictures := comparison.pictures:
        return lines(f"Frame {count + 1:,} differs: {pictures.summary}.", *(f"    {file}" for file in pictures.files))
    if isinstance(first, Frame) and isinstance(second, Frame):
        return f"Frame {count + 1:,} differs."
    sentence = f"{first_name} {did(first, count)}, but {second_name} {did(second, count)}."
    return lines(sentence, quoted(first), quoted(second))


def did(sight: Sight | None, count: int) -> str:
    if isinstance(sight, Ending):
        how = f"{sight.how.value} {sight.status}" if sight.status else sight.how.value
        return f"{how} " + (f"after frame {count:,}" if count else "before its first frame")
    return f"drew frame {count + 1:,}"


def quoted(sight: Sight | None) -> str:
    return textwrap.indent(sight.details, "    ") if isinstance(sight, Ending) else ""


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))
