"""Encrypted backups: where they go, what they hold, and the way back.

docs/reference/backup-format.md has the terms.
"""
