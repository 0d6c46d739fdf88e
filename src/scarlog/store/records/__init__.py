"""One reader for each kind of record file."""
