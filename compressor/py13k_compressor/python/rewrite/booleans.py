"""Write `True` and `False` as numbers, where nothing can tell."""

from py13k_compressor.python.analysis.mangle_safety import MangleSafety


def shorten_booleans(safety: MangleSafety) -> None:
    """`self.alive = True` => `self.alive = 1`, unless it can reach a library, a text, `is` or `isinstance`."""
    # The text of an error may show any value, as that of a KeyError does.
    # And a dict or a set hands one key to the `__eq__` of another with the same hash.
    has_hash = "__hash__" in safety.defined or "__hash__" in safety.index.words
    if safety.flow and not safety.escapes.errors.first_reader and not has_hash:
        for constant, flag in safety.flow.flags.items():
            if not flag.is_seen:
                constant.value = 1 if constant.value else 0
