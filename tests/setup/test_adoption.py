"""`init` and `uninstall` beside what a repository already has."""

import os
import shutil

import pytest

from scarlog.base.errors import ScarlogError
from scarlog.setup.gates.source import parse_source
from tests.support.scratch import BARE_PATH, ROOT, area, entry

SOURCE = "https://example.com/team/scarlog.git"
HAND_WRITTEN = {
    "CLAUDE.md": "# Shop\r\n\r\n<!-- ours -->\r\n- Never push on Fridays.\r\n",
    "Makefile": "# Build.\nall:\n\t@echo built\n",
    ".gitignore": "build/\n",
    ".claude/rules/x.md": "# X\n- Always run the tests.\n",
    ".pre-commit-config.yaml": (
        "# Ours.\nrepos:\n  - repo: meta  # why not\n    hooks: [{id: identity}]\n\n"
        "# The end.\nfail_fast: false\n"
    ),
}


def hook(repo, name, text, folder=".git/hooks"):
    repo.write({f"{folder}/{name}": text})
    (repo / folder / name).chmod(0o755)


def refuses_a_bare_fix(repo):
    repo.append("src/total.py", "X = 1\n")
    return "missing-defect" in repo.commit("Fix the total", code=1).output


def test_every_existing_line_survives_and_a_second_run_changes_nothing(repo):
    repo.write(HAND_WRITTEN).commit()
    repo.scarlog("init", "--source", SOURCE)
    for name, text in HAND_WRITTEN.items():
        remaining = iter(repo.read(name).splitlines(keepends=True))
        assert all(line in remaining for line in text.splitlines(keepends=True)), name
    assert "\n" not in repo.read("CLAUDE.md").replace("\r\n", "")
    assert repo.run("make").stdout == "built\n"
    before = repo.files()
    assert "Nothing to change" in repo.scarlog("init", "--source", SOURCE).stdout
    repo.scarlog("render")
    assert repo.files() == before
    assert repo.found() == []


def test_uninstall_restores_each_file_and_leaves_the_records(repo):
    repo.write(HAND_WRITTEN).commit()
    before = repo.files()
    repo.scarlog("init", "--source", SOURCE)
    logged = repo.new().stdout.strip()
    repo.add_rule("billing", "--paths", "src/**")
    repo.scarlog("uninstall", "--purge")
    after = repo.files()
    records = {
        logged,
        "rules/billing.yaml",
        "rules/facts.yaml",
        "lint/scarlog.yaml",
        "lint/baseline.yaml",
    }
    assert after.keys() - before.keys() == records
    assert {name: after[name] for name in before} == before
    assert "scarlog" not in repo.read(".git/config")
    assert "Nothing to remove" in repo.scarlog("uninstall").stdout
    repo.commit("Fix the total")


@pytest.mark.parametrize(
    "files", [{}, {"AGENTS.md": "# Shop\n"}, {"CLAUDE.md": "", "Makefile": ""}]
)
def test_uninstall_deletes_only_files_that_init_created(repo, files):
    before = repo.write(files).files()
    repo.scarlog("init")
    repo.scarlog("uninstall")
    assert {
        name: data
        for name, data in repo.files().items()
        if not name.startswith(("lint/", "rules/"))
    } == before
    assert [name for name in os.listdir(repo / ".git/hooks") if not name.endswith(".sample")] == []


def test_uninstall_names_the_text_that_stops_loading(adopted):
    adopted.write(
        {"rules/billing.yaml": "title: Billing\n", "rules/billing.md": "Amounts are in euros.\n"}
    )
    said = adopted.scarlog("uninstall", "--purge").stdout
    assert "no longer load your text in rules/billing.md" in said
    assert "other clones still check each commit" in said


def test_a_new_claude_md_keeps_agents_md_loading(repo):
    repo.write({"AGENTS.md": "# Shop\n", "pkg/AGENTS.md": "# Package\n"})
    assert "nested AGENTS.md" in repo.scarlog("init").stdout
    assert repo.read("CLAUDE.md").startswith("@AGENTS.md\n")
    assert repo.read("AGENTS.md") == "# Shop\n"


@pytest.mark.parametrize(("link", "real"), [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")])
def test_a_symlink_survives_and_findings_appear_once(repo, link, real):
    repo.write({real: "- Never push on Fridays.\n"})
    (repo / link).symlink_to(real)
    assert repo.found() == [f"rule-form {real}:1 W"]
    repo.adopt()
    assert os.readlink(repo / link) == real
    assert repo.read(real).count("scarlog:begin") == 1
    assert "@AGENTS.md" not in repo.read(real)
    repo.write({real: "- Always sort imports.\n" + repo.read(real)}).git("add", "-A")
    assert repo.found() == repo.found("--staged") == [f"rule-form {real}:1"]


@pytest.mark.parametrize(
    "taken", ["hooks/useCart.ts", "rules/alerts.yaml", "lint", "defects/photo.png"]
)
def test_init_nests_by_itself_where_a_name_is_taken(repo, taken):
    repo.write({taken: "rules:\n  - alert: HighLoad\n"})
    assert repo.found() == []
    assert "go under .scarlog/" in repo.scarlog("init").stdout
    assert repo.new().stdout.startswith(".scarlog/defects/")
    repo.add_rule()
    assert (repo / ".scarlog/rules/billing.yaml").exists()
    assert repo.found() == []
    repo.commit()
    repo.commit_unchecked()  # the hook counts an entry that HEAD has brought
    assert refuses_a_bare_fix(repo)


def test_init_nests_where_git_would_ignore_a_folder(repo):
    repo.write({".gitignore": "lint/\n"}).scarlog("init")
    repo.commit()
    repo.git("cat-file", "-e", "HEAD:.scarlog/lint/baseline.yaml")


def test_existing_records_are_never_stranded(repo):
    repo.write({"defects/a.yaml": entry(), "rules/billing.yaml": area(), "hooks/useCart.ts": ""})
    assert "git mv defects rules" in repo.scarlog("init", "--nested", code=2).stderr
    repo.scarlog("init")
    assert not (repo / ".scarlog").exists()
    assert "top level already" in repo.scarlog("init", "--nested", code=2).stderr


@pytest.mark.parametrize(
    "script",
    [
        "#!/bin/sh\n# Ours.\nset -eu\necho theirs >> ran\nexit 0\n",
        "#!/usr/bin/env python3\nopen('ran', 'a').write('theirs\\n')\n",
    ],
)
def test_an_existing_hook_keeps_running_and_comes_back(repo, script):
    hook(repo, "pre-commit", script)
    repo.adopt()
    assert repo.read("ran") == "theirs\n"
    installed = repo.read(".git/hooks/pre-commit")
    repo.scarlog("init")
    assert repo.read(".git/hooks/pre-commit") == installed
    repo.append("CLAUDE.md", "- Never push on Fridays.\n")
    assert "rule-form" in repo.commit(code=1).output
    repo.scarlog("uninstall")
    assert repo.read(".git/hooks/pre-commit") == script
    assert os.access(repo / ".git/hooks/pre-commit", os.X_OK)


def test_a_linked_hook_is_not_edited_through_the_link(repo):
    hook(repo, "check", "#!/bin/sh\necho theirs >> ran\n", folder="scripts")
    (repo / ".git/hooks/pre-commit").symlink_to("../../scripts/check")
    repo.adopt()
    assert "scarlog" not in repo.read("scripts/check")
    assert repo.read("ran") == "theirs\n"


def test_a_disabled_hook_stays_disabled(repo):
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n"}).adopt()
    assert refuses_a_bare_fix(repo)


def test_husky_gets_the_gate_in_its_own_scripts(repo):
    hook(repo, "commit-msg", '#!/bin/sh\nsh -e .husky/commit-msg "$@"\n', folder=".husky/_")
    repo.write({".husky/commit-msg": "true\n"}).git("config", "core.hooksPath", ".husky/_")
    repo.adopt()
    assert "scarlog" not in repo.read(".husky/_/commit-msg")
    assert refuses_a_bare_fix(repo)


def test_machine_wide_hooks_are_left_alone(repo, tmp_path):
    (tmp_path / ".gitconfig").write_text(f"[core]\nhooksPath = {tmp_path}/hooks\n")
    assert "no commit gate" in repo.scarlog("init", env={"HOME": str(tmp_path)}).stdout
    assert not (tmp_path / "hooks").exists()


def test_the_gates_work_without_scarlog_on_path_and_say_when_it_is_gone(adopted):
    adopted.env = {
        "PATH": os.pathsep.join(
            os.path.dirname(shutil.which(name)) for name in ("git", "make", "sh")
        )
    }
    adopted.run("make", "rules")
    assert refuses_a_bare_fix(adopted)
    adopted.git("config", "scarlog.executable", "/nowhere/scarlog")
    assert "not checked" in adopted.commit("Fix the total").stderr


def test_a_branch_from_before_adoption_is_not_gated(adopted):
    adopted.git("switch", "-qc", "old", "HEAD^")
    adopted.append("src/total.py", "X = 1\n")
    assert adopted.commit("Fix the total").output == ""


@pytest.mark.parametrize(
    "config",
    [
        "repos: []\n",
        "repos:\n-   repo: meta\n    hooks: &h\n    -   id: identity",
        "---\nrepos:\n  - {repo: meta, hooks: [{id: identity}]}\n...\n",
    ],
)
def test_each_shape_of_framework_config_stays_valid(repo, config):
    repo.write({".pre-commit-config.yaml": config}).adopt()
    repo.run("pre-commit", "validate-config", ".pre-commit-config.yaml")
    assert refuses_a_bare_fix(repo)
    repo.scarlog("uninstall")
    assert repo.read(".pre-commit-config.yaml").strip() == config.strip()


def test_the_framework_finds_scarlog_without_path(repo):
    repo.write({".pre-commit-config.yaml": "repos: []\n"}).adopt().append("src/total.py", "x = 1\n")
    assert "missing-defect" in repo.commit("Fix x", env={"PATH": BARE_PATH}, code=1).output
    repo.commit("Add x", env={"PATH": BARE_PATH})


def test_a_framework_config_that_cannot_be_edited_falls_back_on_plain_hooks(repo):
    config = '{"repos": [{"repo": "meta", "hooks": [{"id": "identity"}]}]}\n'
    repo.write({".pre-commit-config.yaml": config}).adopt()
    assert repo.read(".pre-commit-config.yaml") == config
    assert refuses_a_bare_fix(repo)


def test_an_existing_rules_target_is_kept(repo):
    repo.write({"GNUmakefile": ".RECIPEPREFIX = >\nall rules:\n>@echo theirs\n"}).scarlog("init")
    assert repo.run("make", "rules").output == "theirs\n"
    assert "All checks passed" in repo.run("make", "scarlog-rules").stdout
    assert not (repo / "Makefile").exists()


@pytest.mark.parametrize(
    "line", ["include Makefile.all", "-include $(CURDIR)/a.inc", "include $(wildcard *.inc)"]
)
def test_an_included_rules_target_is_kept(repo, line):
    files = {
        "Makefile": f"{line}\n",
        "a.inc": "include Makefile.all\n",
        "Makefile.all": "rules: ; @echo theirs\n",
    }
    repo.write(files).scarlog("init")
    assert repo.run("make", "rules").output == "theirs\n"
    assert "All checks passed" in repo.run("make", "scarlog-rules").stdout


def test_a_target_named_like_one_of_our_folders_still_runs(repo):
    repo.write({"Makefile": "lint:\n\t@echo linted\n"}).scarlog("init")
    assert repo.run("make", "lint").output == "linted\n"


def test_make_rules_fails_on_a_finding(adopted):
    adopted.append("CLAUDE.md", "- Never push on Fridays.\n")
    assert "rule-form" in adopted.run("make", "rules", code=2).stdout


def test_the_workflow_installs_from_the_source_and_never_by_name(repo):
    assert "init --source" in repo.scarlog("init").stdout
    assert not (repo / ".github").exists()
    repo.scarlog("init", "--source", "https://user:hunter2@example.com/team/scarlog.git@v1")
    assert f"pip install 'git+{SOURCE}@v1'\n" in repo.read(".github/workflows/scarlog.yml")
    repo.replace(".github/workflows/scarlog.yml", "ubuntu-latest", "self-hosted")
    repo.scarlog("init", "--source", f"{SOURCE}@v2")
    assert "self-hosted" in repo.read(".github/workflows/scarlog.yml")
    assert f"{SOURCE}@v2'" in repo.read(".github/workflows/scarlog.yml")
    assert "yours to delete" in repo.scarlog("uninstall").stdout


@pytest.mark.parametrize(
    ("given", "requirement"),
    [
        (SOURCE, f"git+{SOURCE}"),
        (f"scarlog @ git+{SOURCE}@release/1", f"git+{SOURCE}@release/1"),
        ("git@example.com:team/scarlog.git", "git+ssh://git@example.com/team/scarlog.git"),
        (
            "https://example.com/scarlog-1-py3-none-any.whl",
            "https://example.com/scarlog-1-py3-none-any.whl",
        ),
    ],
)
def test_sources(given, requirement):
    assert parse_source(given).requirement == requirement


@pytest.mark.parametrize(
    "given",
    ["scarlog", "scarlog==1", "https://example.com/a'b", "https://example.com/${{x}}", "./nowhere"],
)
def test_what_is_no_source(given):
    with pytest.raises(ScarlogError):
        parse_source(given)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_accepts_the_workflow_and_the_action(repo):
    repo.scarlog("init", "--source", SOURCE)
    uses = "on: pull_request\njobs:\n  a:\n    runs-on: ubuntu-latest\n"
    uses += "    steps:\n      - uses: ./action\n        with: {base: main}\n"
    repo.write(
        {"action/action.yml": (ROOT / "action.yml").read_text(), ".github/workflows/uses.yml": uses}
    )
    repo.run("actionlint")
    repo.replace(".github/workflows/uses.yml", "base:", "bass:")
    assert "bass" in repo.run("actionlint", code=1).stdout


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_accepts_our_own_workflow(repo):
    workflow = ROOT / ".github/workflows/ci.yml"
    assert repo.run("actionlint", workflow).output == ""


def test_the_actions_check_step_annotates_a_pull_request(adopted, tmp_path):
    from ruamel.yaml import YAML

    script = YAML(typ="safe").load(ROOT / "action.yml")["runs"]["steps"][-1]["run"]
    adopted.git("update-ref", "refs/remotes/origin/main", "HEAD")
    adopted.append("src/total.py", "X = 1\n").commit("Fix the total", "--no-verify")
    env = {"RUNNER_TEMP": str(tmp_path), "GITHUB_BASE_REF": "main"}
    assert (
        "::error file=src/total.py,line=1,"
        in adopted.run("bash", "-ec", script, env=env, code=1).stdout
    )
    adopted.run("bash", "-ec", script, env={**env, "GITHUB_BASE_REF": ""})


def test_the_note_on_an_ignored_rules_folder_gives_a_remedy_that_works(repo):
    note = repo.write({".gitignore": ".claude/\n"}).scarlog("init").output
    assert "add `!.claude/rules/`" in note and "`.claude/` there to `.claude/*`" in note
    repo.write({".gitignore": ".claude/*\n!.claude/rules/\n"})
    repo.add_rule("billing", "--paths", "src/**")
    repo.commit()
    assert repo.git("ls-files", ".claude").stdout == ".claude/rules/billing.md\n"
