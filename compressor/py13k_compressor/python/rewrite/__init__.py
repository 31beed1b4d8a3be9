"""Rewrites that make a program smaller and keep what it does."""
