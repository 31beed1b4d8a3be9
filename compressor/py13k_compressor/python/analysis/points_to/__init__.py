"""Points-to analysis: which of the program's own objects each expression can give, and which a library can get.

It is Andersen's: inclusion-based, for the whole program, and blind to order and to context. An instance is known by its
class, and a container by the place that makes it. Whatever has no rule escapes, and is from then on `FOREIGN`.
"""
