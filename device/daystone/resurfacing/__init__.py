"""What Daystone brings up unasked, and how that fades."""
