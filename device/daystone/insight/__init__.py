"""What is understood of the entries: people, moods and patterns, and what the owner has taught."""
