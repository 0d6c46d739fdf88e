"""One module for each command, which holds its flags and its printing."""
