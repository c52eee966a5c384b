"""What rules can notice in one entry: who and what is in it, and how its writer felt."""
