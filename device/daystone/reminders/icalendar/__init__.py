"""Reminders to and from other programs' calendar files."""
