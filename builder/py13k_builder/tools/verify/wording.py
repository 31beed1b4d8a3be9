"""Effects, their differences and coverage, in words."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping

from py13k_builder.tools.check.wording import count
from py13k_builder.tools.verify.coverage import Coverage
from py13k_builder.tools.verify.differences import Difference, shared_length
from py13k_builder.tools.verify.effects import Effects, Stream
from py13k_builder.tools.verify.scrub import Line

SUBJECTS = {Stream.OUTPUT: "What is printed", Stream.ERRORS: "Standard error", Stream.SOUNDS: "The sound"}
MOST_FILES, MOST_FUNCTIONS, MOST_UNOPENED = 3, 5, 20
WIDTH, LEAD = 140, 40  # of a line that is quoted, and of what comes before its first difference


def told(differences: list[Difference], drawn: int) -> list[str]:
    """The earliest comes first, since it may be the cause of the others. `drawn` is how many frames there were."""
    ordered = sorted(differences, key=lambda each: (not each.frame, each.frame))
    surplus = [each for each in ordered if isinstance(each.subject, str)][MOST_FILES:]
    texts = [described(each, drawn) for each in ordered if each not in surplus]
    if surplus:
        texts.append(f"And {count(len(surplus), 'more file')}, such as {printable(str(surplus[0].subject))}.")
    return texts


def described(difference: Difference, drawn: int) -> str:
    subject, sides = difference.subject, (difference.source, difference.other)
    heading = (
        f"{SUBJECTS[subject]} differs" if isinstance(subject, Stream) else f"The file {printable(subject)} differs"
    )
    if difference.where and subject is not Stream.SOUNDS:
        heading += f" at {difference.where}"
    if difference.frame and drawn:
        heading += f", in frame {difference.frame:,}" if difference.frame <= drawn else f", after frame {drawn:,}"
    texts = [line.text if line else "" for line in sides]
    if texts[0].strip() == texts[1].strip() or any(line and line.text.isspace() for line in sides):
        texts = [repr(text) if text else "" for text in texts]  # or the difference could not be seen
    start = shared_length(*texts) - LEAD if max(map(len, texts)) > WIDTH else 0
    labels = ("source:", "zip:   ") if difference.source_repeats else ("one run:", "another:")
    rows = [f"    {label} {quoted(line, text, start)}" for label, line, text in zip(labels, sides, texts, strict=True)]
    return "\n".join([heading + ":", *rows])


def quoted(line: Line | None, text: str, start: int) -> str:
    if line is None:
        return "(nothing more)"
    text = text.rstrip("\r\n")
    if start > 0:
        text = "..." + text[start:]
    if len(text) > WIDTH:
        text = text[:WIDTH] + "..."
    return printable(f"{text} ({line.note})".lstrip() if line.note else text)


def printable(text: str) -> str:
    """A game's output must not reach the terminal as control codes."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def agreement(effects: Effects) -> str:
    lines = len(effects.streams[Stream.OUTPUT]) + len(effects.streams[Stream.ERRORS])
    sounds = sum(": play " in line.text for line in effects.streams[Stream.SOUNDS])
    counts = count(lines, "line"), count(len(effects.written), "file"), count(sounds, "sound")
    return "They agree on {} printed, {} written and {} played.".format(*counts)


def reach(coverage: Coverage) -> str:
    share = 100 * coverage.reached // coverage.total
    text = f"The play reached {share}% of the source's lines ({coverage.reached:,} of {coverage.total:,})."
    if not (largest := coverage.unreached[:MOST_FUNCTIONS]):
        return text
    text += f" It never entered {count(len(coverage.unreached), 'function')}"
    text += ":" if largest == coverage.unreached else ". The largest:"
    rows = [f"    {each.file}:{each.line}: {each.name}, {count(each.lines, 'line')}" for each in largest]
    return "\n".join([text, *rows])


def unopened(costs: Mapping[str, int]) -> str:
    """The dearest come first."""
    if not costs:
        return ""
    groups = sorted(gathered(costs).items(), key=lambda group: (-sum(map(costs.__getitem__, group[1])), group[0]))
    if rest := [name for _, names in groups[MOST_UNOPENED:] for name in names]:
        groups[MOST_UNOPENED:] = [("others", rest)]
    rows = [
        f"    {printable(label if names[1:] else names[0])}: "
        + (f"{count(len(names), 'file')}, " if names[1:] else "")
        + count(sum(map(costs.__getitem__, names)), "byte")
        for label, names in groups
    ]
    heading = f"It never opened {count(len(costs), 'shipped file')}, of {count(sum(costs.values()), 'byte')} packed:"
    advice = "Add those that no play needs to `exclude` under [tool.py13k]. Mind later levels, and other systems."
    return "\n".join([heading, *rows, advice])


def gathered(costs: Mapping[str, int]) -> dict[str, list[str]]:
    """Each file by itself if they are few, or else by folder and ending, or else by the folder at the top."""
    groups: dict[str, list[str]] = {name: [name] for name in costs}
    for pattern in folder_and_ending, top_folder:
        if len(groups) > MOST_UNOPENED:
            groups = defaultdict(list)
            for name in costs:
                groups[pattern(name)].append(name)
    return groups


def folder_and_ending(name: str) -> str:
    return posixpath.join(posixpath.dirname(name), "*" + posixpath.splitext(name)[1])


def top_folder(name: str) -> str:
    return name.partition("/")[0] + "/" if "/" in name else folder_and_ending(name)
