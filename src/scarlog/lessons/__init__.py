"""Saving lessons, and what becomes of them."""
