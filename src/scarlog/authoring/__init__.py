"""Writing entries, rules and the pinned copy of the library."""
