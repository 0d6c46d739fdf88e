"""Finding text again: by its words, by its meaning, or by the error that it tells of."""
