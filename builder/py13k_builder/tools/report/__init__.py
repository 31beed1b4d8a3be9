"""Where the bytes of a zip went, as a page and as JSON."""
