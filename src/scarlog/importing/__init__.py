"""`import`: bring in rules and entries that were written in other formats."""
