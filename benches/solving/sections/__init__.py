"""One module for each target. Each measures it and returns a table with a verdict."""
