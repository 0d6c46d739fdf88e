"""Finding the facts in instructions that the repository contradicts."""
