"""Keys, the encrypted database and sealed recordings."""
