"""Rewrites that make a program smaller and keep what it does.

- Unused functions, classes, variables and standard-library imports go. Held back when: making them could do something:
  a call, an unfamiliar decorator or base, `__init_subclass__`. Or it could fail inside a `try` or a function.
- Unused methods go, and so does `self.x = ...` if nothing reads `x`. Held back when: their names are kept, or the store
  could fail, as with slots or a frozen dataclass.
- `if TYPE_CHECKING:` goes, and `if __name__ == "__main__":` outside the entry. Held back when: they are not at the top
  level.
- In the entry, `if __name__ == "__main__":` gives way to its body. Held back when: a module is unhoisted, or the
  program uses `multiprocessing` or a package that is not familiar.
- Branches for older Pythons go: `if sys.version_info < (3, 8):`, `if PY2:`, and the `except` of an import that every
  Python 3.11 has. Held back when: the answer differs among Pythons from 3.11 on, or the flag can be set from elsewhere.
- `@overload` signatures go, and `cast(Ship, x)` becomes `x`. Held back when: the program mentions `get_overloads`, or
  the type holds a call.
- Docstrings go. `fire.__doc__` keeps that one, and one that is only made into another docstring becomes `"."`. Held
  back when: the program reads the `__doc__` of what could be anything, uses `help` or `Cmd`, or imports an unfamiliar
  library.
- Annotations go, and a field's becomes `0`. Held back when: one holds a call, an unfamiliar base or library could read
  them, or the program uses `__annotations__`, `inspect.signature`, `singledispatch`, `get_type_hints` or `fields`.
- Constants are written where they are used, and sums and branches on them are worked out. Held back when: the result
  would be longer, the constant may be read before it is set or is compared with `is`, or it is in a set, whose order
  would change.
- A parameter that every call gives the same constant is replaced by it. Held back when: the function is a method other
  than a plain class's `__init__`, is used as a value, or has `*`, `/` or a decorator.
- `True` and `False` become `1` and `0`. Held back when: the value can reach a library, a text, `is`, `isinstance` or a
  cache, or the game reads an error or defines `__hash__`, or its objects cannot be followed.
- A local that the next statement reads once is replaced by its value. Held back when: the order of effects or errors
  would change, or the local may be keeping an object alive.

Functions that are called once are not inlined. Their locals need letters that the caller does not use, and `mix`
predicts those badly: inlining all that can be made Aether, Broadside and Reef 85 to 127 bytes larger. Those with no
locals gain 7 bytes at most.
"""
