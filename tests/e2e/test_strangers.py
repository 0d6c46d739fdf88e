"""On a stranger's pull request, `check` and `render` run no code and stay in the repository."""

import json
import sys

import pytest

from tests.support.scratch import area, entry

# Runs scarlog and lists the files that it opens and the programs that it starts.
WATCHED = """
import atexit, json, os, sys
from scarlog.cli.main import main

seen = {"open": [], "subprocess.Popen": []}
def watch(event, arguments):
    if event in seen and not isinstance(arguments[0], int):
        seen[event].append(os.path.realpath(arguments[0]) if event == "open" else str(arguments[0]))
sys.addaudithook(watch)
atexit.register(lambda: print(json.dumps(seen), file=sys.stderr))
main()
"""


@pytest.mark.parametrize(
    "command", [["check", "--all"], ["check", "--base", "HEAD^"], ["render"], ["context", "src"]]
)
def test_nothing_runs_and_nothing_outside_is_opened(adopted, tmp_path, command):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "a.md").write_text("private\n")
    code = f"open({str(outside / 'ran')!r}, 'w')\ndef test_pdf(): ...\n"
    modules = (
        "conftest",
        "sitecustomize",
        "json",
        "git",
        "scarlog/__init__",
        "jinja2",
        "tests/test_total",
    )
    adopted.write({f"{name}.py": code for name in modules})
    adopted.write(
        {
            "lint/scarlog.yaml": "library: {source: ../outside}\n"
            "prove: {command: 'touch ../outside/ran'}\n",
            "hooks/policy.yaml": "triggers: [{tags: [a], file: ../outside/a.md}]\n",
            "defects/a.yaml": entry(
                pinned_by="[tests/test_total.py::test_pdf, ../outside/a.md::x, link/a.md::x]"
            ),
            "rules/a.yaml": area(paths=["../outside/**", "link/**"]),
            "pkg/CLAUDE.md": f"@../../outside/a.md @../link/a.md @{outside}/a.md"
            " [a](../link/a.md)\n",
            ".gitattributes": "* diff=x filter=x\n",
        }
    )
    (adopted / "link").symlink_to(outside)
    (adopted / "AGENTS.md").symlink_to(outside / "a.md")
    (adopted / ".cursor").symlink_to(outside)
    (adopted / "src/.gitattributes").symlink_to(outside / "a.md")
    adopted.commit("A stranger's work", "--no-verify")
    done = adopted.run(sys.executable, "-P", "-c", WATCHED, *command, code=None)
    seen = json.loads(done.stderr.splitlines()[-1])
    assert done.returncode in (0, 1)
    assert set(seen["subprocess.Popen"]) == {"git"}
    assert [path for path in seen["open"] if path.startswith(str(outside))] == []
    assert any(path.startswith(str(adopted.root)) for path in seen["open"])
    assert [path.name for path in outside.iterdir()] == ["a.md"]
