"""One package for each coding agent: its events, replies, settings and transcripts."""
