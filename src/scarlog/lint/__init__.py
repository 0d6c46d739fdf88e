"""The linter: checks, waivers, the baseline and the output formats."""
