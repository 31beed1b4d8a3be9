"""Python: resolve names, drop what never runs or is never read, minify."""
