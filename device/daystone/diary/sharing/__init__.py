"""Who is let in as a guest, and the profile that they meet."""
