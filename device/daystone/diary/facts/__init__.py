"""Facts that the owner has asked Daystone to remember."""
