"""Gemini CLI: its events, its replies and its settings."""
