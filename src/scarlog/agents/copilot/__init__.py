"""GitHub Copilot: its events, its replies and its hook file."""
