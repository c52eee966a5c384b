"""The running service: its lock, its worker and its button loop."""
