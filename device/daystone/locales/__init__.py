"""One folder for each language. `daystone.text.language` loads them, and nothing imports them by name."""
