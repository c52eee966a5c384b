"""The one place where Daystone's parts are made and joined."""
