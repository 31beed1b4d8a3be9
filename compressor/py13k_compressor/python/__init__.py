"""Python: tree shaking as in Rollup, mangling as in Closure Compiler's advanced mode, printing by python-minifier."""
