"""What hooks record: episodes of failure, and corrections."""
