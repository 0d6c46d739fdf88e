"""Rendering for other agents, and `context`."""

import json

import pytest

from scarlog import api
from scarlog.render.portable_globs import portable_globs
from tests.support.scratch import SENTENCE, area, entry

UTC = {"id": "utc", "never": "log local time", "always": "log UTC", "because": "clocks change"}
AREAS = {
    "rules/billing.yaml": area(paths=["src/**", "*.{sql,py}"]),
    "rules/general.yaml": area(UTC),
}


def choose(repo, targets):
    repo.write({**AREAS, "lint/scarlog.yaml": f"targets: [{targets}]\n"}).scarlog("render")
    assert api.render(repo.root) == []
    return repo


def context(repo, *args, **options):
    return json.loads(repo.scarlog("context", "--format", "json", *args, **options).stdout)


def loaded_text(repo):
    data = context(repo, "src/total.py")
    return "".join(
        repo.read(source["path"])
        for part in ("launch", "on_demand")
        for source in data[part]["sources"]
    )


def test_each_agent_gets_its_own_format_and_loses_it_again(repo):
    repo.write({".github/copilot-instructions.md": "Ours.\n", ".cursor/rules/ours.mdc": "Ours.\n"})
    choose(repo, "claude, cursor, copilot")
    globs = "src/**,**/*.sql,**/*.py"
    assert repo.read(".cursor/rules/billing.mdc").startswith(
        f"---\nglobs: {globs}\nalwaysApply: false\n---\n"
    )
    assert repo.read(".cursor/rules/general.mdc").startswith("---\nalwaysApply: true\n---\n")
    assert repo.read(".github/instructions/billing.instructions.md").startswith(
        f'---\napplyTo: "{globs}"\n---\n'
    )
    assert "log UTC" in repo.read(".github/copilot-instructions.md")
    assert repo.found() == []
    choose(repo, "claude")
    assert {
        name: data for name, data in repo.files().items() if name.startswith((".cursor", ".github"))
    } == {
        ".cursor/rules/ours.mdc": b"Ours.\n",
        ".github/copilot-instructions.md": b"Ours.\n",
    }


@pytest.mark.parametrize(
    ("files", "link"),
    [
        ({}, None),
        ({"AGENTS.md": "# Shop\n"}, None),
        ({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "# Shop\n"}, None),
        ({"CLAUDE.md": "@AGENTS.md\n@.github/copilot-instructions.md\n"}, None),
        ({"CLAUDE.md": "@.github/copilot-instructions.md\n"}, None),
        ({"CLAUDE.md": "# Claude\n", "AGENTS.md": "# Others\n"}, None),
        ({"AGENTS.md": "# Shop\n"}, ("CLAUDE.md", "AGENTS.md")),
        ({"CLAUDE.md": "# Shop\n"}, ("AGENTS.md", "CLAUDE.md")),
        ({"AGENTS.md": "# Shop\n", ".claude/x": ""}, (".claude/CLAUDE.md", "../AGENTS.md")),
    ],
)
def test_claude_code_loads_each_rule_once(repo, files, link):
    repo.write(files)
    if link:
        (repo / link[0]).symlink_to(link[1])
    for targets in ("claude, agents-md, copilot", "claude", "claude, agents-md, copilot"):
        text = loaded_text(choose(repo, targets))
        assert (text.count("log UTC"), text.count(SENTENCE), text.count("scarlog new")) == (1, 1, 1)
    assert "log UTC" in repo.read("AGENTS.md")
    agents = repo.read("AGENTS.md")
    assert SENTENCE in agents or "`.claude/rules/` files whose `paths` match" in agents
    assert repo.found() == []


def test_agents_md_alone_holds_scoped_rules_with_their_scope(repo):
    text = choose(repo, "agents-md").read("AGENTS.md")
    assert f"For files that match `src/**`, `*.{{sql,py}}`:\n\n- {SENTENCE}" in text
    assert not (repo / "CLAUDE.md").exists()
    assert not (repo / ".claude").exists()


def test_an_unknown_target_is_an_error(adopted):
    assert (
        adopted.write({"lint/scarlog.yaml": "targets: [curser]\n"}).findings()[0]["help"]
        == "did you mean `cursor`?"
    )


def test_patterns_keep_their_meaning_for_other_agents():
    assert portable_globs(("/*.md", "docs/", "Makefile, a/b.py", "!x")) == [
        "*.md", "**/docs/**", "**/Makefile", "**/Makefile/**", "a/b.py",
    ]  # fmt: skip


def test_context_lists_what_loads_and_when(repo):
    repo.write(
        {
            "CLAUDE.md": "<!-- not loaded -->\n@docs/a.md\n",
            "docs/a.md": "日本語\n",
            "src/CLAUDE.md": "@b.md\n",
            "src/b.md": "B\n",
            "tests/CLAUDE.md": "T\n",
            ".claude/rules/py.md": "---\npaths: '*.py'\n---\nPython.\n",
            ".claude/rules/ts.md": "---\npaths: '*.ts'\n---\nTypeScript.\n",
        }
    )
    data = context(repo, "new.py", cwd="src")
    assert data["launch"]["sources"] == [
        {"path": "CLAUDE.md", "lines": 1, "bytes": 11, "tokens": 3},
        {"path": "docs/a.md", "lines": 1, "bytes": 10, "tokens": 4},
    ]
    assert [source["path"] for source in data["on_demand"]["sources"]] == [
        ".claude/rules/py.md",
        "src/CLAUDE.md",
        "src/b.md",
    ]
    assert "       2        21         7  total" in repo.scarlog("context").stdout
    assert "outside" in repo.scarlog("context", "../x", code=2).stderr


def test_context_gives_the_rules_and_defects_of_a_diff(repo):
    repo.write(
        {
            "defects/a.yaml": entry(),
            "defects/b.yaml": entry(where="docs/a.txt"),
            "defects/c.yaml": entry(where="docs/"),
        }
    )
    choose(repo, "claude").commit()
    repo.write({"docs/a.txt": ""})
    data = context(repo, "--base", "HEAD")
    assert [rule["id"] for rule in data["rules"]] == ["utc"]
    assert [defect["id"] for defect in data["defects"]] == ["c", "b"]
    text = repo.scarlog("context", "src").stdout
    assert SENTENCE in text
    assert "fix: both call invoice_total()" in text
