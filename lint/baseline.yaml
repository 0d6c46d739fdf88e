# Findings that predate scarlog here. They pass `scarlog check`; new ones fail.
# After repairing some, drop them with `scarlog check --update-baseline`.
version: 1
findings: {}
