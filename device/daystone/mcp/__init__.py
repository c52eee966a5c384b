"""The diary as tools for another program, over the Model Context Protocol."""
