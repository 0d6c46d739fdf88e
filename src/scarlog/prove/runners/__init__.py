"""Starting a test runner, and reading what it reports."""
