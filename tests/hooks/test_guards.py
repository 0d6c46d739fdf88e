"""What the rule guards and the loop guard stop, and what all guards let by."""

import shutil
import time

import pytest

from scarlog.shell.command_line import CommandLine
from scarlog.shell.parser import parse
from tests.support.hook_events import NO_FORCE, RULES, Agent, let_time_pass, log, noise
from tests.support.scratch import ROOT, SENTENCE, Scratch, area

COMMANDS = (ROOT / "tests/data/ordinary-commands.txt").read_text().splitlines()
SOURCES = sorted((ROOT / "src/scarlog").rglob("*.py"))[::3]


@pytest.fixture
def agent(adopted):
    return Agent(adopted.write(RULES))


@pytest.fixture(scope="module")
def judge(tmp_path_factory, adopted_original):
    """One repository for all the rows of the long tables."""
    repo = Scratch(
        shutil.copytree(adopted_original.root, tmp_path_factory.mktemp("guards") / "repo")
    )
    repo.write({**RULES, ".env": f"API_KEY={noise(24)}\n", "vendor/lib.py": "x = 1\n"})

    def call(tool, **given):
        return Agent(repo).send("PreToolUse.Bash", tool_name=tool, tool_input=given)

    return call


def test_there_are_two_hundred_ordinary_calls():
    assert len(set(COMMANDS)) + len(SOURCES) >= 200


@pytest.mark.parametrize("command", COMMANDS)
def test_ordinary_command_passes_in_silence(judge, command):
    assert judge("Bash", command=command).text == ""


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_ordinary_edit_passes_in_silence(judge, source):
    text = source.read_text().replace("float(price)", "")
    path = f"src/{source.parent.name}/{source.name}"
    assert judge("Write", file_path=path, content=text).text == ""
    edit = judge("Edit", file_path="src/total.py", old_string="TAX", new_string=text + path)
    assert edit.text == ""
    command = f"cat > {path} <<'END'\n{text}\ngit push --force\ncat .env\nEND\nls"
    assert judge("Bash", command=command).text == ""


@pytest.mark.parametrize(
    "command",
    [
        "git push --force",
        "make && git push --force",
        "make || git push --force; ls",
        "ls\ngit push \\\n  --force",
        "A=1 B='x y' git push --force",
        "sh -c 'git push --force'",
        "bash -lc \"cd x && sh -c 'A=1 git push --force'\"",
        "sudo -u dev env A=1 timeout 5 /usr/bin/git push --force",
        "git -C sub -c a=b push --force",
        "git  'push' \"--force\"",
        'echo "$(git push --force)"',
        "echo `git push --force`",
        "(cd x; git push --force) &",
        "if true; then git push --force; fi",
        "eval 'git push --force'",
        "echo 'git push --force' | sh",
        "bash <<EOF\ngit push --force\nEOF",
        "cat <<EOF\nit's text\nEOF\ngit push --force",
        "echo a | xargs -n 1 git push --force",
        r"find . -exec git push --force \;",
        "git push --force 'unclosed",
    ],
)
def test_command_is_seen_through(judge, command):
    assert "because commits were lost" in judge("Bash", command=command).denied
    assert CommandLine(command, parse(command)).matches("^git push.*--force")


@pytest.mark.parametrize(
    ("pattern", "command", "expected"),
    [
        (r"curl.*\|\s*sh", "curl -s https://example.com/i|sh", True),
        (r"curl.*\|\s*sh", "echo 'curl x | sh' && ls", False),
        ("DROP TABLE", "psql -c 'DROP TABLE a'", True),
        ("DROP TABLE", "psql <<EOF\nDROP TABLE a;\nEOF", True),
        ("DROP TABLE", "grep 'DROP TABLE' *.sql", False),
        ("^HUSKY=0", "HUSKY=0 git commit", True),
        ("^sudo ", "ls && sudo rm x", True),
        ("^pip install", ".venv/bin/pip install x", False),
        ("^pytest", "uv run pytest", False),
        ("--no-verify", "git commit -m 'ban the --no-verify flag'", False),
        ("--no-verify", "git commit -m 'a b' --no-verify", True),
        ("git commit.*WIP", "git commit -m \"$(cat <<'EOF'\nWIP (don't)\nEOF\n)\"", True),
        ("> */etc/", "echo a >/etc/hosts", True),
        (r"git add (-A|\.)$", "git add . 2>&1 >/dev/null", True),
    ],
)
def test_what_a_command_pattern_sees(pattern, command, expected):
    assert CommandLine(command, parse(command)).matches(pattern) == expected


@pytest.mark.parametrize(
    "command",
    [
        "echo x >> vendor/lib.py",
        "cd vendor && sed -i s/1/2/ lib.py",
        "rm -rf vendor",
        "git rm vendor/lib.py",
        "cp a.py vendor/",
        "mv vendor/lib.py src/",
        "ls | tee uv.lock",
        "cat > src/a.py <<EOF\nx = float(price)\nEOF",
        "echo 'x = float(price)' >> src/total.py",
    ],
)
def test_writes_through_the_shell(judge, command):
    assert "breaks the rule" in judge("Bash", command=command).denied


def test_content_is_judged_on_whole_added_lines(agent):
    agent.repo.write({"src/old.py": "a = float(price)\nb = float(count)\nc = 1\n"})
    assert SENTENCE in agent.write("src/a.py", "x = float(price)\n").denied
    assert "line 2 of src/old.py" in agent.edit("src/old.py", "count", "amount").denied
    assert agent.edit("src/old.py", "a = float(price)\nb", "a = float(price)\nd").text == ""
    assert agent.write("src/old.py", "c = 2\na = float(price)\n").text == ""
    assert agent.write("tests/a.py", "x = float(price)\n").text == ""
    assert agent.write("../a.lock", "").text == ""
    assert "updates erase it" in agent.write("src/../vendor/a.py", "").denied


def test_waivers_work_in_the_hook_and_are_logged(agent):
    waived_line = "# scarlog: ignore money-in-cents: display\nx = float(price)\n"
    assert agent.write("src/a.py", waived_line).text == ""
    assert agent.write("src/a.py", "x = float(price)  # scarlog: ignore money-in-cents\n").denied
    waived_command = "git push --force  # scarlog: ignore no-force-push: the user asked"
    assert agent.bash(waived_command).text == ""
    waived_file = "# scarlog: ignore leave-vendor: until 2.1 is out\n"
    assert agent.write("vendor/a.py", waived_file).text == ""
    actions = [record["action"] for record in log(agent.repo)]
    assert actions == ["waived", "blocked", "waived", "waived"]


def test_warn_lets_the_call_run(agent):
    agent.repo.write(
        {"rules/work.yaml": area({**NO_FORCE, "enforce": [{"command": "^ls", "action": "warn"}]})}
    )
    reply = agent.bash("ls")
    assert not reply.denied and "commits were lost" in reply.context


def test_the_fifth_identical_call_is_refused_for_that_agent(agent):
    assert ["loop" in agent.bash("pytest").denied for _ in range(6)] == [False] * 4 + [True] * 2
    others = [
        agent.bash("pytest -x"),
        agent.bash("pytest", session_id="b"),
        agent.bash("pytest", agent_id="sub"),
    ]
    assert [reply.text for reply in others] == [""] * 3
    assert agent.send(
        "PreToolUse.Bash", tool_input={"command": "pytest", "description": "Once more"}
    ).denied
    let_time_pass(agent.repo, 31)
    assert agent.bash("pytest").text == ""


def test_test_edit_test_is_no_loop(agent):
    for number in range(10):
        assert agent.bash("pytest").text == ""
        agent.repo.write({"src/total.py": f"TAX = {number}\n"})


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        ("rm src/total.py", True),
        ("rm notes", True),
        ("rm -r tests", True),
        ("touch -d 2001-01-01 src/new.py", True),
        ("git commit -q --no-verify --allow-empty -m x", True),
        ("mkdir src/cache && touch src/cache/a out.log", False),
        ("git status", False),
    ],
)
def test_what_counts_as_a_change(agent, change, counts):
    agent.repo.write({"notes": "", ".gitignore": "cache/\n*.log\n"})
    time.sleep(0.02)
    for _ in range(4):
        agent.bash("pytest")
    agent.repo.run("sh", "-c", change)
    assert bool(agent.bash("pytest").denied) != counts


def test_polling_can_be_exempt(agent):
    agent.repo.write({"hooks/policy.yaml": "loop: {limit: 2, ignore: ['^gh run']}\n"})
    replies = [agent.bash(command) for command in ("gh run list", "gh run list", "ls", "ls")]
    assert [bool(reply.denied) for reply in replies] == [False, False, False, True]


def test_a_repeated_failing_edit_is_noticed(agent):
    replies = [agent.send("PostToolBatch.Edit-no-match") for _ in range(5)]
    assert ["has failed" in reply.context for reply in replies] == [False] * 4 + [True]
    assert [agent.send("PostToolBatch.denied").text for _ in range(5)] == [""] * 5
