"""The owner as others may meet them: the profile, the portraits, and who is let in."""
