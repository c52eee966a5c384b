"""Entries from and to other programs' files."""
