"""A request in several steps, each of which is for a skill."""
