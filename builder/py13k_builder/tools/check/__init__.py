"""Hold a zip against its budget, a baseline, or the last build."""
