"""Text in any language: folding, sentences and words, and the loading of each language."""
