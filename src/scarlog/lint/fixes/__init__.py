"""Which commits are fixes, and whether an entry covers each."""
