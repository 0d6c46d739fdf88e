"""Compiling the records into the bundles that hooks read."""
