"""An `ast` guard at the tool call, the commit and the pull request."""

import json

import pytest

from tests.support.guarding import needs_ast_grep
from tests.support.hook_events import Agent, payload
from tests.support.scratch import area
from tests.support.semantic import run_without

pytestmark = needs_ast_grep

CALL = "page = requests.get(\n    url,\n    timeout=5,\n)\n"
BARE = CALL.replace("    timeout=5,\n", "")


def guarded(repo, pattern="requests.get($URL)", files=None, **item):
    rule = area({"enforce": [{"ast": pattern, **item}]}, paths=["src/**"])
    repo.write({"rules/billing.yaml": rule, "src/net.py": CALL, **(files or {})}).scarlog("render")
    repo.commit_unchecked("Add the rule")
    return repo


def test_taking_a_line_out_can_break_it_at_each_gate(adopted):
    repo = guarded(adopted)
    assert "line 1 of src/net.py" in Agent(repo).edit("src/net.py", "    timeout=5,\n", "").denied
    repo.git("switch", "-qc", "work")
    assert "breaks the rule" in repo.write({"src/net.py": BARE}).commit(code=1).stderr
    repo.commit_unchecked()
    assert repo.found("--base=main") == ["rule-broken src/net.py:1"]
    repo.commit("Work\n\nRule-Exception: money-in-cents: it is local", "--amend")
    assert repo.found("--base=main") == []


@pytest.mark.parametrize(
    "text",
    [
        "if ready:\n    page = requests.get(url)\n",
        f"# requests.get(other)\n{BARE}note = 'requests.get(x)'\n",
        f"{BARE}b = requests.get(\n    b,\n)  # scarlog: ignore money-in-cents: it is local\n",
    ],
)
def test_old_code_that_moves_text_and_a_waiver_are_no_breach(adopted, text):
    repo = guarded(adopted, files={"src/old.py": BARE})
    assert not Agent(repo).write("src/old.py", text).denied
    assert repo.write({"src/old.py": text}).found() == []


def test_a_copy_is_new_and_a_moved_file_is_not(adopted):
    old = BARE + "".join(f"n{number} = {number}\n" for number in range(20))
    repo = guarded(adopted, files={"src/old.py": old})
    repo.git("mv", "src/old.py", "src/new.py")
    repo.append("src/new.py", "x = 1\n").git("add", "-A")
    assert repo.found("--staged") == []
    assert repo.append("src/new.py", BARE).found() == ["rule-broken src/new.py:25"]


def test_an_edit_inside_an_old_block_is_no_breach(adopted):
    block = "try:\n    one()\nexcept Exception:\n    pass\n"
    repo = guarded(adopted, "try:\n    $$$\nexcept Exception:\n    pass", {"src/old.py": block})
    assert repo.replace("src/old.py", "one", "two").found() == []
    assert repo.append("src/old.py", block.replace("one", "three")).found() == [
        "rule-broken src/old.py:5"
    ]


@pytest.mark.parametrize(
    ("pattern", "path", "code"),
    [
        ("strings.Title($S)", "src/a.go", "package a\nfunc f() { use(strings.Title(s)) }\n"),
        ("atoi($S)", "src/a.c", "#include <a.h>\nint f() { return atoi(s); }\n"),
    ],
)
def test_a_call_that_reads_as_something_else_when_it_stands_alone(adopted, pattern, path, code):
    assert guarded(adopted, pattern).write({path: code}).found() == [f"rule-broken {path}:2"]


@pytest.mark.parametrize(
    ("item", "finding"),
    [
        ({"pattern": "a; b"}, "enforce-example"),
        ({"pattern": "$X"}, "rule-form"),
        ({"blocks": ["requests.get(a, timeout=1)"]}, "enforce-example"),
        ({"allows": ["requests.get(a)"]}, "enforce-example"),
    ],
)
def test_a_guard_that_cannot_work_is_an_error(adopted, item, finding):
    rule = area({"enforce": [{"ast": item.pop("pattern", "requests.get($URL)"), **item}]})
    assert f"{finding} rules/billing.yaml:7" in adopted.write({"rules/billing.yaml": rule}).found()


def test_without_the_extra_it_is_reported_as_not_checked(adopted):
    repo = guarded(adopted).write({"src/net.py": BARE})
    done = run_without(repo, ["ast_grep_py"], "check")
    assert "the rule `money-in-cents` was not checked" in done.stdout
    assert "All checks passed" not in done.stdout


@pytest.mark.parametrize(
    ("path", "is_parsed"), [("src/a.py", True), ("tools/a.py", False), ("src/a.txt", False)]
)
def test_a_hook_loads_ast_grep_only_for_a_file_that_it_covers(adopted, path, is_parsed):
    repo = guarded(adopted)
    Agent(repo).bash("true")  # compiles the rules
    given = {"file_path": str(repo / path), "content": BARE}
    event = json.dumps(payload(repo, "PreToolUse.Write", tool_input=given))
    done = repo.run("scarlog-hook", stdin=event, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert ("ast_grep_py" in done.stderr) == is_parsed
