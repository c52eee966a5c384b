"""Phrases that name days, as questions and entries use them."""
