"""What the Pi image does as root at each start, before the service."""
