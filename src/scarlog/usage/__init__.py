"""`usage`: where the effort went, from Claude Code's transcripts."""
