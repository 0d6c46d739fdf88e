"""`rule enforce`: trying a guard against the fixes that its rule cites, and proposing some."""
