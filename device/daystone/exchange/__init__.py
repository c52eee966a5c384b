"""Entries from and to files, one module for each format."""
