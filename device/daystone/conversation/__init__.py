"""What can be said to Daystone, and the conversation that routes to it."""
