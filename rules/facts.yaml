# Numbers and names that are stated once, and used in a rule as {{ facts.upload_limit }}.
# upload_limit: 25 MB
# coverage_floor: {file: pyproject.toml, key: tool.coverage.report.fail_under}
