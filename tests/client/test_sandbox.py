"""`prove` inside the client's Bash sandbox, where only the project and `TMPDIR` can be written."""

import json
import os
import tempfile

import pytest

from tests.client.harness import Client
from tests.client.mock_api import text, tool
from tests.support import runners
from tests.support.proving import BUG, FIX, logged
from tests.support.runners import needs

pytestmark = [needs("bwrap"), needs("socat")]

SANDBOX = {"enabled": True, "failIfUnavailable": True, "allowUnsandboxedCommands": False}


def prove_in_sandbox(repo, home, before, after, pin, where, env=None):
    """The fix and its entry are not staged, as when an agent has just written them."""
    client = Client(repo, home)
    repo.write({**before, ".claude/settings.json": json.dumps({"sandbox": SANDBOX})}).commit()
    repo.write({**after, **logged(pin, where=where)})
    command = "test -c .bashrc && test ! -w ~ && scarlog prove"  # these show that it is on
    call = tool("Bash", command=command, timeout=170_000)
    # The client puts sockets there, and pytest's folders can pass their limit of 108 bytes.
    with tempfile.TemporaryDirectory(dir="/tmp") as short:
        env = {"PATH": os.environ["PATH"], "TMPDIR": short, **(env or {})}
        done = client.run(call, text("Done"), env=env)
    assert "1 proven" in done.results()[0], done.results()


def test_pytest(empty, tmp_path):
    test = "from calc import add\ndef test_it(): assert add(1, 2) == 3\n"
    after = {"calc.py": FIX, "test_calc.py": test}
    prove_in_sandbox(empty, tmp_path / "home", {"calc.py": BUG}, after, "test_calc.py", "calc.py")


@needs("go")
def test_go_whose_cache_is_read_only(empty, tmp_path):
    files = (runners.GO_BEFORE, runners.GO_AFTER)
    prove_in_sandbox(empty, tmp_path / "home", *files, "TestAddTwo", "shop/calc.go")


@needs("cargo")
def test_cargo(empty, tmp_path):
    before = {"Cargo.toml": runners.CARGO_TOML, "src/lib.rs": "pub const A: u8 = 1;\n"}
    after = {"src/lib.rs": "pub const A: u8 = 2;\n#[test] fn is_two() { assert_eq!(A, 2) }\n"}
    home = tmp_path / "home"
    prove_in_sandbox(empty, home, before, after, "is_two", "src/lib.rs", runners.RUSTUP)


@pytest.mark.skipif("SLOW" not in runners.OUTER_ENVIRONMENT, reason="it takes a minute: set SLOW=1")
@needs("gradle")
@runners.needs_junit
def test_gradle_whose_home_is_read_only(empty, tmp_path):
    files = (runners.GRADLE_BEFORE, runners.JAVA_AFTER)
    env = {"GRADLE_USER_HOME": str(tmp_path / "home/.gradle")}
    pin = "com.shop.CalcTest#addsEach"
    prove_in_sandbox(empty, tmp_path / "home", *files, pin, runners.JAVA_CODE_FILE, env)
