"""What the owner has said: entries, turns, facts and tags, and the one way to change them."""
