"""Time in Mandarin."""
