"""`split`: move sections of a large CLAUDE.md into areas that load only for their files."""
