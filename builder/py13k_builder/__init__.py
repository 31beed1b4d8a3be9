"""A project in, a zip out. Nothing here is public but the command line."""
