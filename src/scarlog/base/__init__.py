"""Errors, files, text, the cache and the layout's paths."""
