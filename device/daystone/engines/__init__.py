"""The recogniser, voice, embedder and language model, and the files that they load."""
