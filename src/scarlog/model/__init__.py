"""The records, the findings and the settings, as plain data."""
