"""Reading a shell command line without running it."""
