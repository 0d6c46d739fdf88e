"""`report`: the records and their trends, for a weekly review."""
