"""Button, microphone, speaker and clock: one small protocol each."""
