"""`premerge`: the half of the merge driver that knows rules. Git's line merge is the other half."""
