"""Odyssey: carry an oar inland, until someone asks what it is."""
