"""Searching by syntax with ast-grep, which is imported only when a pattern needs it."""
