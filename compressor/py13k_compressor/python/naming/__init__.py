"""Choices that change only how well a program compresses: its names, and the order of its definitions."""
