"""Phrases that say when something is due, and the schedules that they make."""
