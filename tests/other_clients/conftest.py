from tests.support.scratch import OUTER_ENVIRONMENT

# `make test-agents` names the clients' folder. Plain `make test` passes these tests over.
collect_ignore_glob = [] if "AGENTS_BIN" in OUTER_ENVIRONMENT else ["test_*.py"]
