import pytest

from tests.client.harness import Client
from tests.support.scratch import OUTER_ENVIRONMENT

# `make test-client` names the client. Plain `make test` passes these tests over.
collect_ignore_glob = [] if "CLAUDE_BIN" in OUTER_ENVIRONMENT else ["test_*.py"]


@pytest.fixture
def client(adopted, tmp_path):
    adopted.scarlog("hooks", "install")
    adopted.write({"hooks/policy.yaml": "stop: off\n"}).commit("Add the hooks")
    return Client(adopted, tmp_path / "home")
