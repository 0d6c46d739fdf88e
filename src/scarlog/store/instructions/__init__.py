"""Instruction files such as CLAUDE.md, read as Claude Code reads them."""
