"""Follow a value forwards, through variables, attributes, parameters and returns, to where it is used."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

from py13k_builder.assets.files.paths.calls import Site
from py13k_builder.assets.files.paths.flow import Flow
from py13k_compressor.python.analysis.scopes import Variable

MOST_PLACES = 2000

Step = Callable[[ast.expr], list[ast.expr] | None]
"""Given an expression that holds the value, others that then do, such as `file.read()` for `file`. None for no rule."""


class Forward:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.index, self.calls = flow, flow.index, flow.calls

    def ends(self, start: ast.expr, step: Step = lambda node: None) -> list[ast.expr]:
        """The expressions whose parents use the value, or take it where it cannot be followed."""
        places, seen, found = [start], {start}, []
        for node in places:
            onward = self.moves(node) if (given := step(node)) is None else given
            if onward is None or len(places) > MOST_PLACES:
                found.append(node)
            else:
                places += [each for each in dict.fromkeys(onward) if each not in seen]
                seen.update(onward)
        return found

    def moves(self, node: ast.expr) -> list[ast.expr] | None:
        """Where it goes unchanged. To drop it, or to ask whether it is there, takes it nowhere."""
        match outer := self.index.parents[node]:
            case ast.Expr() | ast.UnaryOp(ast.Not()) | ast.Compare(_, [ast.Is() | ast.IsNot()]) | ast.withitem(_, None):
                return []
            case ast.If(test) | ast.While(test) | ast.IfExp(test) if test is node:
                return []
            case ast.IfExp() | ast.BoolOp():
                return [outer]
            case ast.Assign(targets):
                return self.reads_of(*targets)
            case ast.AnnAssign(target) | ast.withitem(_, ast.expr() as target):
                return self.reads_of(target)
            case ast.NamedExpr(target):
                return None if (reads := self.reads_of(target)) is None else [outer, *reads]
            case ast.Return() | ast.Lambda():
                function = outer if isinstance(outer, ast.Lambda) else self.calls.owner(outer)
                is_lost = self.flow.has_unseen_callers(function) or function in self.index.resumable
                return None if is_lost else [site.call for site in self.calls.callers[function]]
            case ast.Call(function) if function is not node:
                return self.passed(outer, outer.args.index(node))
            case ast.keyword(str(name)) if isinstance(call := self.index.parents[outer], ast.Call):
                return self.passed(call, name)
        return None

    def passed(self, call: ast.Call, place: int | str) -> list[ast.expr] | None:
        """`x.update(value)` may be a library's method, even if the program has one of that name."""
        calls, function = self.calls, call.func
        if isinstance(function, ast.Attribute):
            is_own = calls.class_of(function.value) or calls.is_module(function.value)
            is_own = is_own and not self.flow.stores[function.attr]
        else:
            is_own = len(calls.callees(function)) == len(calls.sources(function))
        return self.parameters(call, place) if is_own and not calls.libraries(function) else None

    def parameters(self, call: ast.Call, place: int | str) -> list[ast.expr] | None:
        """The reads of an argument, in those of the program's own functions that may be called."""
        sites, is_spread = self.calls.sites(call), any(map(is_starred, call.args))
        if not sites or is_spread or any(self.calls.is_wrapped(site.function) for site in sites):
            return None
        return self.reads_of(*(parameter(site, place) for site in sites))

    def reads_of(self, *targets: ast.AST | None) -> list[ast.expr] | None:
        found: list[ast.expr] = []
        for target in targets:
            variable = self.index.variables.get(target) if isinstance(target, ast.Name | ast.arg) else None
            if variable and not self.is_reached_by_name(variable):
                own = (each.node for each in variable.mentions if isinstance(each.node, ast.Name))
                found += [node for node in own if self.is_read(node) and target in self.flow.reaching.bindings(node)]
                if self.index.is_private(variable):
                    continue
                found += self.imported[target]
            elif not isinstance(target, ast.Attribute):
                return None
            if self.calls.is_reflective:
                return None
            name = variable.name if variable else getattr(target, "attr", "")
            found += [n for n in self.index.words.get(name, ()) if isinstance(n, ast.Attribute) and self.is_read(n)]
        return found

    def is_reached_by_name(self, variable: Variable) -> bool:
        """`vars(ship)` and `globals()` show no function's locals."""
        if variable.is_global or variable.scope.is_class:
            return bool(self.index.first_use(("locals", "vars", "globals", "eval", "exec")))
        return self.shows_locals

    @cached_property
    def shows_locals(self) -> bool:
        def has_argument(node: ast.AST) -> bool:
            call = self.index.parents[node]
            return isinstance(call, ast.Call) and call.func is node and not all(map(is_starred, call.args))

        is_bare = not all(map(has_argument, self.index.words.get("vars", ())))
        return is_bare or bool(self.index.first_use(("locals", "eval", "exec")))

    @cached_property
    def imported(self) -> dict[ast.AST | None, list[ast.expr]]:
        """For a global of an unhoisted module, its reads in all modules."""
        found: dict[ast.AST | None, list[ast.expr]] = defaultdict(list)
        for node in self.index.all(ast.Name):
            if self.index.variables[node].is_global and self.is_read(node):
                for source in self.calls.sources(node):
                    found[source].append(node)
        return found

    def is_read(self, node: ast.Name | ast.Attribute | ast.Subscript) -> bool:
        return isinstance(node.ctx, ast.Load) or isinstance(self.index.parents[node], ast.AugAssign)

    def methods(self, result: ast.expr) -> frozenset[str] | None:
        """As `Reading.methods`."""
        names = list(self.method_names(result))
        return None if "" in names else frozenset(names)

    def method_names(self, result: ast.expr) -> Iterator[str]:
        for end in self.ends(result):
            outer = self.index.parents[end]
            if isinstance(outer, ast.Attribute) and self.index.is_callee(outer):
                call = self.index.parents[outer]
                yield f"{outer.attr}(...)" if getattr(call, "args", ()) or getattr(call, "keywords", ()) else outer.attr
            else:
                yield ""


def is_starred(node: ast.expr) -> bool:
    return isinstance(node, ast.Starred)


def parameter(site: Site, place: int | str) -> ast.arg | None:
    listed = site.function.args
    positional = [*listed.posonlyargs, *listed.args][site.bound :]
    if isinstance(place, int):
        return positional[place] if place < len(positional) else None
    return next((each for each in (*listed.args, *listed.kwonlyargs) if each.arg == place), None)
