"""Plain data and pure helpers, shared by every layer."""
