"""What a record names, followed through the history to where it is now."""
