"""The target `gemini`: each rule reaches Gemini once, however its files are tied to the others."""

import json
import re

import pytest

from tests.support.scratch import RULE, area

ALWAYS_ON = "force-push"
SCOPED = RULE["never"]
RULES = {
    "rules/git.yaml": area({"id": "no-force", "never": ALWAYS_ON, "always": "use a lease"}),
    "rules/billing.yaml": area(paths=["src/**"]),
}
POINTER = "read the `.claude/rules/` files"


def expanded(repo, path, seen=None):
    """The text with its imports. With `seen`, a file loads once, as in Claude Code."""
    file = repo / path
    if not file.exists() or file.resolve() in (seen or ()):
        return ""
    if seen is not None:
        seen.add(file.resolve())
    return re.sub(r"(?m)^@(\S+)$", lambda found: expanded(repo, found[1], seen), file.read_text())


def counts(text):
    return text.count(ALWAYS_ON), text.count(SCOPED), text.count("Log each bug fix")


def rendered(repo, targets, files=None, links=None):
    repo.write({**RULES, "lint/scarlog.yaml": f"targets: [{targets}]\n", **(files or {})})
    for link, target in (links or {}).items():
        (repo / link).symlink_to(target)
    repo.scarlog("render")
    assert "Everything is up to date" in repo.scarlog("render").stdout
    assert repo.found() == []
    return repo


@pytest.mark.parametrize("others", ["", "claude", "agents-md", "claude, agents-md, copilot"])
@pytest.mark.parametrize(
    "files",
    [
        {},
        {"GEMINI.md": "# Notes\n\nBe brief.\n", "CLAUDE.md": "# Shop\n"},
        {"GEMINI.md": "@AGENTS.md\n", "AGENTS.md": "# Shop\n"},
        {"GEMINI.md": "@./CLAUDE.md\n", "CLAUDE.md": "# Shop\n"},
        {"GEMINI.md": "@CLAUDE.md\n", "AGENTS.md": "# Shop\n"},
        {"GEMINI.md": "@a.md\n", "a.md": "@AGENTS.md\n", "AGENTS.md": "# Shop\n"},
        {"GEMINI.md": "Not `@AGENTS.md`.\n", "AGENTS.md": "# Shop\n"},
    ],
    ids=lambda files: " ".join(files.get("GEMINI.md", "new").split()),
)
def test_gemini_gets_each_rule_once(repo, others, files):
    rendered(repo, f"gemini, {others}", files)
    assert counts(expanded(repo, "GEMINI.md")) == (1, 1, 1)
    assert repo.read("GEMINI.md").startswith(files.get("GEMINI.md", ""))
    if "claude" in others:
        assert counts(expanded(repo, "CLAUDE.md", set())) == (1, 0, 1)


@pytest.mark.parametrize("others", ["claude", "claude, agents-md"])
@pytest.mark.parametrize(
    ("files", "links"),
    [
        ({"CLAUDE.md": "# Shop\n"}, {"GEMINI.md": "CLAUDE.md"}),
        ({"GEMINI.md": "# Shop\n"}, {"CLAUDE.md": "GEMINI.md"}),
        ({"AGENTS.md": "# Shop\n"}, {"GEMINI.md": "AGENTS.md"}),
        ({"AGENTS.md": "# Shop\n"}, {"GEMINI.md": "AGENTS.md", "CLAUDE.md": "AGENTS.md"}),
        ({"CLAUDE.md": "@GEMINI.md\n", "GEMINI.md": "# Shop\n"}, {}),
        ({"CLAUDE.md": "@GEMINI.md\n@AGENTS.md\n", "GEMINI.md": "A.\n", "AGENTS.md": "B.\n"}, {}),
    ],
)
def test_a_file_that_claude_code_loads_too_points_to_the_scoped_rules(repo, others, files, links):
    rendered(repo, f"gemini, {others}", files, links)
    for_gemini = expanded(repo, "GEMINI.md")
    assert counts(for_gemini) == counts(expanded(repo, "CLAUDE.md", set())) == (1, 0, 1)
    assert POINTER in for_gemini
    assert all((repo / link).is_symlink() for link in links)


@pytest.mark.parametrize("names", ["AGENTS.md", ["AGENTS.md", "GEMINI.md"]])
def test_settings_that_have_gemini_read_agents_md(repo, names):
    settings = "// ours\n" + json.dumps({"context": {"fileName": names}})
    rendered(repo, "gemini, agents-md", {".gemini/settings.json": settings})
    assert counts(expanded(repo, "GEMINI.md") + repo.read("AGENTS.md")) == (1, 1, 1)


@pytest.mark.parametrize("settings", ["{", "[]", '{"context": {"fileName": [1, "../x"]}}'])
def test_settings_that_name_no_file_change_nothing(repo, settings):
    rendered(repo, "gemini", {".gemini/settings.json": settings})
    assert counts(repo.read("GEMINI.md")) == (1, 1, 1)


def test_a_new_file_imports_agents_md_for_as_long_as_that_holds_the_rules(repo):
    rendered(repo, "gemini, agents-md").append("GEMINI.md", "\nBe brief.\n")
    assert counts(repo.read("GEMINI.md")) == (0, 0, 0)
    assert repo.found() == []
    assert "@AGENTS.md" not in rendered(repo, "gemini").read("GEMINI.md")
    assert rendered(repo, "claude").read("GEMINI.md").strip() == "Be brief."


@pytest.mark.parametrize(
    ("path", "is_chosen"),
    [
        ("GEMINI.md", True),
        (".gemini/settings.json", True),
        (".gemini/commands/a.toml", True),
        (".gemini/styleguide.md", False),
        ("vendor/lib/GEMINI.md", False),
    ],
)
def test_init_chooses_it_by_the_repositorys_signs(repo, path, is_chosen):
    repo.write({path: "{}\n"}).adopt("--observe")
    assert ("targets: [claude, gemini]" in repo.read("lint/scarlog.yaml")) == is_chosen
    assert (repo / "GEMINI.md").exists() == (repo / ".agents/skills").exists() == is_chosen
    assert repo.found() == []


def test_hand_written_text_is_checked_once_the_target_is_chosen(adopted):
    text = "- Never push to main.\n"
    adopted.write({"GEMINI.md": text, "src/GEMINI.md": "- Never log a card number.\n"})
    adopted.scarlog("init")
    assert (adopted.read("GEMINI.md"), adopted.found()) == (text, [])
    adopted.write({"lint/scarlog.yaml": "targets: [gemini]\n"}).scarlog("render")
    assert adopted.found() == ["rule-form GEMINI.md:1", "rule-form src/GEMINI.md:1"]


def test_staleness_and_hand_edits(repo):
    rendered(repo, "gemini").replace("rules/git.yaml", "a lease", "a new branch")
    assert [finding["check"] for finding in repo.findings()] == ["stale-output"]
    repo.replace("GEMINI.md", "integer cents", "whole cents")
    assert "edited by hand" in repo.scarlog("render", code=2).stderr


def test_a_guard_does_not_fire_on_its_own_rule(adopted):
    rule = {"never": "call `eval(`", "enforce": [{"content": r"eval\("}]}
    adopted.write({"rules/a.yaml": area(rule), "lint/scarlog.yaml": "targets: [gemini]\n"})
    adopted.scarlog("render")
    adopted.git("add", "-A")
    assert adopted.found("--staged") == []


@pytest.mark.parametrize("targets", ["gemini", "gemini, agents-md", "gemini, agents-md, claude"])
@pytest.mark.parametrize("files", [{}, {"GEMINI.md": "# Notes\r\n"}, {".gitignore": "GEMINI.md\n"}])
def test_uninstall_leaves_the_rules_and_render_takes_them_back(repo, targets, files):
    rendered(repo, targets, files).scarlog("uninstall", "--purge")
    assert repo.files().get("GEMINI.md", b"").decode() == files.get("GEMINI.md", "")
    rendered(repo, targets, files).scarlog("uninstall")
    assert counts(expanded(repo, "GEMINI.md")) == (1, 1, 0)
    assert "scarlog" not in repo.read("GEMINI.md")
    repo.scarlog("render")
    assert counts(expanded(repo, "GEMINI.md")) == (1, 1, 1)
    assert repo.found() == []


def test_uninstall_leaves_no_import_of_a_file_that_goes(adopted):
    adopted.write({"lint/scarlog.yaml": "targets: [gemini, agents-md]\n"}).scarlog("render")
    adopted.scarlog("uninstall")
    assert not {"GEMINI.md", "AGENTS.md"} & adopted.files().keys()


def test_a_generated_file_is_left_alone(repo):
    text = "<!-- Generated by docs.sh. Do not edit. -->\n"
    output = repo.write({"GEMINI.md": text, **RULES}).scarlog("init").stdout
    assert "have it append GEMINI.scarlog.md" in output
    assert repo.read("GEMINI.md") == text
    assert counts(repo.read("GEMINI.scarlog.md")) == (1, 1, 1)
    assert repo.append("GEMINI.md", repo.read("GEMINI.scarlog.md")).found() == []


@pytest.mark.parametrize("targets", ["gemini", "gemini, agents-md, claude"])
def test_parallel_branches_merge(repo, targets):
    rendered(repo, targets).scarlog("init")
    repo.commit_unchecked()
    for name in ("mail", "jobs"):
        repo.git("switch", "-qc", name, "main")
        rule = {"id": name, "never": f"retry {name}", "always": f"queue {name}"}
        repo.write({f"rules/{name}.yaml": area(rule, paths=["tests/**"])}).scarlog("render")
        repo.commit_unchecked()
    repo.git("merge", "--no-verify", "-m", "Merge", "mail")
    repo.scarlog("render", "--check")
    assert "retry mail" in repo.read("GEMINI.md") and "retry jobs" in repo.read("GEMINI.md")


def test_a_rule_that_leaves_a_file_that_gemini_imports_still_reaches_it(adopted):
    adopted.write({"GEMINI.md": "@AGENTS.md\n", "AGENTS.md": f"- Never {SCOPED}.\n"})
    adopted.commit_unchecked()
    adopted.add_rule("billing", "--replace", "AGENTS.md:1")
    assert "gemini" in adopted.read("lint/scarlog.yaml")
    assert expanded(adopted, "GEMINI.md").count(SCOPED) == 1
