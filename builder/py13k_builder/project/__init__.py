"""A project on disk: its settings, the one list of its files, its cache, and the files that py13k stores in it."""
