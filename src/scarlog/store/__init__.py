"""Reading and writing records and instruction files."""
