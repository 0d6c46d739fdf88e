"""From records to generated files."""
