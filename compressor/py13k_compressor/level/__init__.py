"""Levels: minify JSON and XML, so that a parser gives the same."""
