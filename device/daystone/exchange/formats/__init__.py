"""One module for each format. A reader turns a file's text into records, and a writer entries into text."""
