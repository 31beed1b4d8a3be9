"""Translation validation: compare a build's result with its source, with none of the analysis that made it."""
