"""One module for each part of the page. Each has its `routes`."""
