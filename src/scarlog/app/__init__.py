"""What each command does, apart from its flags and its printing."""
