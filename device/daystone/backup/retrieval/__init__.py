"""Reading what is on a target: for a restore, a repair, or a look at other devices' backups."""
