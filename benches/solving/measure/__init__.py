"""Times processes, and keeps every measurement."""
