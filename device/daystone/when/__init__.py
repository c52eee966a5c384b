"""Phrases about time, in any language. Each grammar is in `locales`."""
