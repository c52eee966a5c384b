"""Time in English."""
