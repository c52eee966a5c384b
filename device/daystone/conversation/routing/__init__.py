"""Deciding by rule what an utterance is. When the rules are unsure, it is an entry."""
