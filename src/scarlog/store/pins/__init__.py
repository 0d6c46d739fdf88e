"""Finding the test that an entry names."""
