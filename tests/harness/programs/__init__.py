"""Random Python projects, and whether each behaves from its zip as it does from source.

`grammar` turns a seed into a project. Its rules are in `expressions`, `statements`, `control`, `functions`, `classes`,
`timing`, `imports` and `reflections`, and they ask `scopes` which `things` are in reach. `focus` aims each seed.

`comparing` tries one project, by `building` it and `running` it both ways on the `server`. `shrinking` cuts a failure
down, and `crossings` says which statements have run in which scopes.
"""
