"""Finding damage, and saving what can be saved."""
