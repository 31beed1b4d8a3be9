"""Programs whose own objects share names with a library's, and travel with them through variables and containers."""

import re
import textwrap

# Each has `start`, `step` and `count(item)`, as a range has. Its constructor takes a number.
KINDS = """
class K:
    def __init__(self, start): self.start, self.step = start, 2
    def count(self, item): return self.start + item
--
class K:
    step = 3
    def __init__(self, n): self._n = n
    @property
    def start(self): return self._n
    @start.setter
    def start(self, n): self._n = n
    @staticmethod
    def count(item): return item + 1
--
@dataclasses.dataclass
class K:
    start: int
    step: int = 4
    def count(self, item): return self.step * item
--
@dataclasses.dataclass(eq=False)
class K:
    step: int
    start: int = dataclasses.field(default_factory=lambda: 7)
    def __post_init__(self): self.count = lambda item: self.start - item
--
class K0:
    def __init__(self, step): self.step = step
    def count(self, item): return self.start * item
class K(K0):
    def __init__(self, n):
        super().__init__(step=n)
        self.start = 5
    def count(self, item): return super().count(item) + 1
--
class K0:
    start = 6
class K1:
    @classmethod
    def count(cls, item): return cls.start + item
class K(K0, K1):
    def __init__(self, n): self.step = n
--
class K(list):
    def __init__(self, n): self.start = self.step = n; self.append(1)
--
class K:
    def __init__(self, n): self.start = self.step = n
    def __add__(self, other): return self
    def count(self, item): return item
--
class K:
    step = property(lambda self: self.start + 1)
    def __init__(self, n): self.start = n
    @functools.cached_property
    def count(self): return lambda item: item + self.start
"""
LIBRARY_OBJECTS = ("range(1, 9, 2)", "copy.copy(range(4, 6))", "range(*divmod(9, 5))")
# The body of a function that is given `a` and `b`, and returns `a`. `H` is a class of its own, with a field `held`.
CARRIERS = """
return [a, b][0] | return (b, a)[1] | return (b, a, b)[1:][0] | return [b, a][::-1][0] | return (*[b], a)[-1]
return {1: a, 2: b}[1] | return {**{1: a}}.get(1) | return {}.get(1, a) | return dict([(1, a)])[1] | return a or b
return dict(one=a)['one'] | return ({1: b} | {1: a})[1] | return {1: a}.popitem()[1] | return {1: a}.copy().pop(1)
return list({1: a, 2: b}.values())[0] | return [v for k, v in {1: a}.items()][0] | return {1: a}.values().mapping[1]
return ([a] + [b])[0] | return ([a] * 2)[1] | return (2 * (b, a))[1] | return sum([[a], [b]], [])[0]
return ((b,) + (a,))[1] | return [b, a][slice(1, 2)][0] | return (b, a)[slice(1, 2)][0] | return tuple([a, b])[0]
return next(iter([a, b])) | return next(iter(()), a) | return next(x for x in (a, b)) | return next(reversed([b, a]))
return min([a, b], key=lambda x: 0) | return max([], default=a) | return sorted([a], key=lambda x: x.start)[0]
return next(zip([b], [a]))[1] | return next(enumerate([a]))[1] | return list(zip(*[(a, b)]))[0][0]
return next(map(lambda x, y: x, [a], [b])) | return next(filter(lambda x: x.step + 1, [a])) | return (c := a)
return (lambda *c: c[0])(a, b) | return (lambda **c: c['k'])(k=a) | return (lambda c=a: c)() | return a if 1 < 2 else b
return (lambda x, y: y)(*(b, a)) | return (lambda x, y, z: z)(*[b, b], a) | return (lambda step: step)(**{'step': a})
return functools.partial(lambda x: x, a)() | return functools.reduce(lambda x, y: x, [a, b])
return functools.cache(lambda: a)() | return random.choice([a]) | return random.choice({0: a}) | return copy.copy(a)
return random.sample([a], 1)[0] | return collections.deque([a]).popleft() | return collections.defaultdict(lambda: a)[1]
c = collections.defaultdict(list); c[1].append(a); return c[1][0]
c = {}; c.setdefault(1, []).append(a); return c[1][0]
c = []; c += [a]; return c[0] | c = []; d = c; d += (a,); return c[0] | c = [b]; c[:] = [a]; return c.pop()
c = [b]; c[0] = a; return c[0] | c = []; c.extend(x for x in [a]); return c[0] | c = [b]; c.insert(0, a); return c[0]
c = {}; c.update({1: a}); return c[1] | c = {}; c.update(k=a); return c['k'] | c = {}; c |= [(1, a)]; return c[1]
c = []; put = c.append; put(a); return c[0] | c = []; list.append(c, a); return c[0] | c, *d = b, a; return d[0]
*c, d = b, b, a; return d | c, *d, e = a, b; return c | c, *d, e = b, a, b, b; return d[0]
c = []; any(map(c.append, [a])); return c[0] | c, (d, e) = b, (b, a); return e | c = [a, b]; c.remove(b); return a
c = [b, a]; c.sort(key=lambda x: 0); return c[1] | c = []; heapq.heappush(c, a); return c[0]
return H(a).held | return H(held=a).give() | c = H(b); c.held = a; return c.give() | return H.give(H(a))
c = H(b); H.take(c, a); return c.held | c = H(b); c.take(thing=a); return c.held | c = H(b).take; return c(a)
c = H(b); type(c).take(c, a); return c.held | return copy.copy(H(a)).held | return getattr(H(a), 'give')()
H.shared = a; return H(b).shared | c = H(b); c.__class__.shared = a; return H.shared | return H(b).__class__(a).held
H.later = lambda self, x: x; return H(b).later(a) | c = H(b); c.later = lambda x: x; return c.later(a)
c = H(b); type(c).later = lambda self, x: x; return c.later(a) | c = lambda: 0; c.held = a; return c.held
c = copy.copy(H(b)); c.take(a); return c.give() | c = H(a); c.held = [c.held]; c.held += [b]; return c.held[0]
return next(H(a).each()) | return [*H(a).each()][0] | return H.made(a).held | c = H(b); c.slot = a; return c.held
return H(a).slot | c = copy.copy(H(b)); c.slot = a; return c.slot | return types.SimpleNamespace(k=a).k
with contextlib.nullcontext(a) as c: return c
def c(): yield from [a] // return next(c())
def c(): yield (yield) // d = c(); next(d); return d.send(a)
def c(): return a; yield // def d(): yield (yield from c()) // return next(d())
def c(n): return c(n - 1) if n else a // return c(2)
def c(): nonlocal b; b = a // c(); return b
global kept; kept = a; return (lambda: kept)()
try: raise KeyError(a) // except KeyError as error: return error.args[0]
match [a, b]: //   case [c, _]: return c
match H(a): //   case H(held=c): return c
for c, d in [(b, a)]: return d
async def c(): return a // try: c().send(None) // except StopIteration as stop: return stop.value
def c(x, n=1, m=0): return [b, x, b][n + m] // return c(a, m=0) if c(b, 1) else b
return locals()['a']
"""
HOLDER = """
class H:
    def __init__(self, held): self.held = held
    def give(self): return self.held
    def take(self, thing): self.held = thing; return thing
    def each(self): yield self.held
    @classmethod
    def made(cls, thing): return cls(thing)
    @property
    def slot(self): return self.held
    @slot.setter
    def slot(self, thing): self.held = thing
"""
READS = ("X.start", "X.step", "X.count(1)", "X.start + X.step")
READS_BY_NAME = ("getattr(X, 'start')", "int('{0.step:d}'.format(X))", "operator.methodcaller('count', 1)(X)")
# What is done with a `True` or `False` that has come the same ways. The first four cannot tell it from a number.
FLAG_READS = (
    *("X + 1", "1 if X else 2", "[3, 4][X]", "X == 1"),
    *("X is True", "len(f'{X}')", "len('%s' % (X,))", "isinstance(X, bool)", "len(f'{[X | False]}')", "len(str(X))"),
)
LIBRARIES = "collections contextlib copy dataclasses functools heapq operator random types"
SEPARATOR = re.compile(r"\n| \| (?=return|\*?c\b|H\.)")


def kind(rng, name):
    return re.sub(r"\bK", name, rng.choice(KINDS.split("--")).strip("\n"))


def carrier(rng, name):
    body = rng.choice(SEPARATOR.split(CARRIERS.strip())).replace(" // ", "\n")
    holder = f"Box{rng.randrange(2)}"
    return re.sub(r"\bH\b", holder, f"def {name}(a, b):\n{textwrap.indent(body, '    ')}")


def objects_program(rng):
    """Few things meet in each, since one mistake is hidden by any other reason to keep the name."""
    kinds = [f"Kind{letter}" for letter in "ABC"[: rng.randint(1, 3)]]
    lines = [kind(rng, name) for name in kinds]

    def thing():
        return rng.choice(LIBRARY_OBJECTS) if rng.random() < 0.25 else f"{rng.choice(kinds)}({rng.randint(1, 9)})"

    lines += [f'print(f"{{{name}(1).start + {name}(2).step + {name}(3).count(4):d}}")' for name in kinds]
    for journey in range(rng.randint(1, 3)):
        text = "thing"
        for leg in range(rng.randint(1, 2)):
            lines.append(carrier(rng, name := f"carry{journey}{leg}"))
            text = f"{name}({text}, {thing()})"
        read = rng.choice(READS_BY_NAME if rng.random() < 0.1 else READS).replace("X", "arrived")
        lines += [f"for thing in [{thing()}, {thing()}]:", f"    arrived = {text}", f'    print(f"{{{read}:d}}")']
    if rng.random() < 0.4:
        lines.append(carrier(rng, "flag").replace("x.start", "x").replace("x.step", "x"))
        read = rng.choice(FLAG_READS).replace("X", f"flag({rng.choice([True, False])}, True)")
        lines += [f"number = int({read})", 'print(f"{number:d}")']
    text = "\n".join([*lines, "print('end')", ""])
    text = "".join(HOLDER.replace("H", name) for name in ("Box0", "Box1") if name in text) + text
    return "".join(f"import {name}\n" for name in LIBRARIES.split() if f"{name}." in text) + text
