"""Reading what runners report, and finding a pinning test in it."""
