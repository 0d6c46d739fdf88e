"""Comparing what rules say, for duplicate-rule, similar-rule and conflicting-rules."""
