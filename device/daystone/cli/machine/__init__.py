"""The commands that need no diary of the owner's."""
