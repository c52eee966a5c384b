"""The record of each import, and what the owner is told about one. `exchange` reads the files."""
