"""Getting a diary, or parts of one, back from a backup."""
