"""What is kept beside the entries for daily use: reminders, standing facts and tags."""
