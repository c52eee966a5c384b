"""What more than one skill does to the diary."""
