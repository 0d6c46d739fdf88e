"""Cursor: its events, its replies and its hook file, as its docs give them."""
