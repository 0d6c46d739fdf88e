"""One reader for each language: from a file's text to its tests and their groups."""
