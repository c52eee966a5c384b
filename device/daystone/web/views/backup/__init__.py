"""The pages for backups."""
