"""Tags. A note is an entry with a tag."""
