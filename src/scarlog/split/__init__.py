"""`split`: move the sections of a large CLAUDE.md that concern only some files into path-scoped areas."""
