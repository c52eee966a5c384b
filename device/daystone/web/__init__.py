"""The companion page."""
