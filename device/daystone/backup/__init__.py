"""Encrypted backups: where they go, what they hold, and the way back. docs/backup-format.md has the terms."""
