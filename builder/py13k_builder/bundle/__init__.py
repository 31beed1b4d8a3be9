"""From a project to the bytes of a zip: the pipeline, the start-up code, the archive and each part's cost."""
