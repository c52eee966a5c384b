"""Entries, and the ways of finding and retelling them."""
