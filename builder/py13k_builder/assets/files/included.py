"""What the setting `include` says of a file."""

from collections.abc import Collection, Iterator

from py13k_builder.project.listing import is_named, matcher, pattern_line, patterns
from py13k_builder.project.project import Project
from py13k_builder.project.settings import USUAL_FILES
from py13k_compressor.problems import Problem

UNMATCHED_ADVICE = "Check its spelling. Virtual environments and packed games never go in."


class Included:
    """If it `is_all`, no other file ships."""

    def __init__(self, project: Project) -> None:
        self.project, given = project, project.config.items("include")
        self.is_all = given is not None and USUAL_FILES not in given
        self.covers = patterns(project, "include")
        self.items = {item: pattern_line(item) for item in given or () if item != USUAL_FILES and item[0] != "!"}
        self.matchers = {item: matcher([line]) for item, line in self.items.items()}
        self.chosen: dict[str, bool] = {}

    def names(self, name: str) -> bool:
        return self.covers(name) and is_named(name, (item for item in self.items if self.matchers[item](name)))

    def chooses_ignored(self, name: str, ignored: Collection[str], every: Collection[str]) -> bool:
        """An item that matches only ignored files can have been meant for nothing else."""
        for item, matches in self.matchers.items():
            if matches(name):
                if item not in self.chosen:
                    self.chosen[item] = all(each in ignored for each in every if matches(each))
                if self.chosen[item]:
                    return True
        return False

    def unmatched(self, names: Collection[str]) -> Iterator[Problem]:
        for item, matches in self.matchers.items():
            if not any(map(matches, names)):
                setting = self.project.config.settings["include"]
                cause = f"`{item}` matches no file that can be packed"
                yield Problem(setting.origin, cause, UNMATCHED_ADVICE, setting.quote)
