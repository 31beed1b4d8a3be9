"""Random Python projects, and whether each behaves from its zip as it does from source.

things, scopes                                    what a name holds, and where it can be used
expressions, statements, control,                 the rules of the grammar
    functions, classes, imports, reflections
grammar                                           a seed in, a project's files out
building, running, server, comparing, shrinking   the test of one project
crossings                                         which statements ran in which scopes
"""
