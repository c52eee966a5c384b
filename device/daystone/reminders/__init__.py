"""Reminders: asking for them, storing and moving them, chiming, and calendar files."""
