"""Recaps, day pages and portraits."""
