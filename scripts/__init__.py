"""Tools for working on py13k itself. They are not installed."""
