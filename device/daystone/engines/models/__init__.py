"""Model files: which exist, which are here, and how the rest are fetched."""
