"""`prove`: showing that the test which an entry names pins its bug."""
