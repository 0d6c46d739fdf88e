"""Codex CLI: its events, its replies and its hook file."""
