"""The commands that run the box and its page."""
