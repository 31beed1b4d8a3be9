"""Translation validation: compare a build's result with its source, with none of the analysis that made it.

It asks Python's `symtable` which variable each name means, before and after, and requires that:

- each read and write reaches the variable that it did, and two variables become one only if they can never differ;
- a variable or attribute that is still read keeps every write that can run, and no call of the game's own functions is
  lost;
- each attribute has one new name, which no other has. Where it also keeps its old one, the uses on `self`, on a class,
  on a new instance and on a library's module agree with their owner;
- each value that was worked out is the one that Python works out, or is 1 or 0 for `True` or `False`;
- the result compiles, with no new warning.

If that fails, or a pass raises, the build tries the plainer forms of forms.py in turn. The check does not see the order
of effects, names that are used as text, or where objects and booleans go: `verify` does.
"""
