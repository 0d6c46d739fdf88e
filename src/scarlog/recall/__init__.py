"""Finding text by its meaning."""
