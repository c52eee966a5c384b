"""The button loop and its background worker."""
