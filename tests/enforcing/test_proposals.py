"""`rule enforce` without a pattern, and guards on commands and files."""

import pytest

from tests.support.guarding import enforce, needs_ast_grep, with_fixed_bug
from tests.support.hook_events import Agent


def take_first(repo):
    files = repo.files()
    result = enforce(repo)
    assert not result["accepted"] and repo.files() == files
    for proposal in result["proposals"]:
        [(kind, pattern)] = proposal.items()
        assert enforce(repo, f"--{kind}={pattern}", "--dry-run")["accepted"]
    [(kind, pattern)] = result["proposals"][0].items()
    enforce(repo, f"--{kind}={pattern}")
    assert "enforce-example" not in str(repo.found())


@pytest.mark.parametrize(
    ("path", "before", "after", "again", "right"),
    [
        (
            "src/a.py",
            "now = datetime.utcnow()",
            "now = datetime.now(UTC)",
            "stamp(datetime.utcnow())",
            "stamp(datetime.now(zone))",
        ),
        pytest.param(
            "src/a.py",
            "text = open(path).read()",
            "text = open(path, encoding='utf-8').read()",
            "with open(\n    name,\n) as stream: pass",
            "open(name, 'rb')",
            marks=needs_ast_grep,
        ),
        pytest.param(
            "src/a.py",
            "requests.get(\n    url,\n)",
            "requests.get(\n    url,\n    timeout=5,\n)",
            "page = requests.get(link)",
            "page = requests.get(link, timeout=1)",
            marks=needs_ast_grep,
        ),
        (
            "src/a.ts",
            "const n = parseInt(text);",
            "const n = parseInt(text, 10);",
            "let port = parseInt(value);",
            "let port = parseInt(value, 10);",
        ),
        (
            "src/a.go",
            "package a\nfunc f() { dir := path.Dir(name) }",
            "package a\nfunc f() { dir := filepath.Dir(name) }",
            "package a\nfunc g() { use(path.Dir(other)) }",
            "package a\nfunc g() { use(filepath.Dir(other)) }",
        ),
        (
            "src/a.rs",
            "fn f() { let n = text.parse().unwrap(); }",
            "fn f() { let n = text.parse()?; }",
            "fn g() { open(p).unwrap(); }",
            "fn g() { open(p).unwrap_or(1); }",
        ),
    ],
)
def test_the_first_proposal_stops_the_same_bug_in_other_words(
    adopted, path, before, after, again, right
):
    repo = with_fixed_bug(adopted, f"{before}\n", f"{after}\n", path)
    take_first(repo)
    other = path.replace("/a.", "/b.")
    assert Agent(repo).write(other, f"{again}\n").denied
    assert not Agent(repo).write(other, f"{right}\n").denied


def test_a_call_that_the_team_makes_on_purpose_is_not_forbidden_outright(adopted):
    adopted.write({f"src/m{number}.py": "ratio = float(count)\n" for number in range(8)})
    repo = with_fixed_bug(adopted)
    take_first(repo)
    assert not Agent(repo).write("src/b.py", "share = float(part)\n").denied
    assert Agent(repo).write("src/b.py", "def f(price):\n    return float(price) * 100\n").denied


def test_a_fix_that_only_adds_a_check_gives_no_proposal(adopted):
    before = "def total(items):\n    return items[0]\n"
    after = "def total(items):\n    if not items:\n        return 0\n    return items[0]\n"
    result = enforce(with_fixed_bug(adopted, before, after))
    assert result["proposals"] == [] and "no pattern was found" in result["reason"]


@pytest.mark.parametrize(
    ("never", "always", "blocked", "allowed"),
    [
        ("run `yarn add`", "use `pnpm add`", "cd web && yarn add left-pad", "yarn address"),
        ("run yarn add in this repository", "use pnpm", "yarn add a", "yarn install"),
        ("use `npm`", "use `pnpm`", "npm ci", "pnpm i"),
        ("run `pip install <name>`", "run `uv add`", "pip install a", "pip list"),
        (
            "run `git push` with `--force`",
            "run `git push --force-with-lease`",
            "git push origin main --force",
            "git push --force-with-lease",
        ),
        ("run a bare `pytest`", "run `pytest -n auto`", "pytest", "pytest -n auto"),
    ],
)
def test_a_command_from_the_rules_own_words(adopted, never, always, blocked, allowed):
    adopted.add_rule(never=never, always=always)
    take_first(adopted)
    assert "Its case: the November invoices" in Agent(adopted).bash(blocked).denied
    assert not Agent(adopted).bash(allowed).denied


def test_a_flag_that_makes_a_command_right_is_not_proposed(adopted):
    adopted.add_rule(never="run `npm install` without `--ignore-scripts`", always="pass the flag")
    assert enforce(adopted)["proposals"] == []


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("add", "blocks `pnpm add`, which the rule says to run"),
        ("yarn|git", "blocks `git status`, which the rule does not forbid"),
        ("^npm i", "does not fire on `yarn add`"),
    ],
)
def test_a_command_guard_that_the_rules_words_contradict(adopted, pattern, reason):
    adopted.add_rule(never="run `yarn add`", always="use `pnpm add`")
    assert reason in enforce(adopted, "--command", pattern, code=1)["reason"]


def test_files_from_the_rules_own_words(adopted):
    adopted.write({"gen/api.py": "a = 1\n", "api.yaml": "a: 1\n"}).commit("Generate")
    adopted.add_rule(never="edit `gen/` by hand", always="change api.yaml and generate it")
    assert "does not fire on any file" in enforce(adopted, "--edit=out/**", code=1)["reason"]
    assert "blocks api.yaml" in enforce(adopted, "--edit=**/api.*", code=1)["reason"]
    assert enforce(adopted)["proposals"] == [{"edit": "gen/**"}]
    result = enforce(adopted, "--edit=gen/**")
    assert result["matches"] == [{"path": "gen/api.py", "line": 1}]
    assert result["replay"]["blocked"] == 1
    assert Agent(adopted).write("gen/api.py", "a = 2\n").denied
