"""Reminders: asking for them, keeping them, moving them, and calendar files."""
