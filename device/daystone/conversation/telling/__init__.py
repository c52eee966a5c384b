"""Putting what was found into lines of speech."""
