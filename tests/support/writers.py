"""Repositories in which one command has several files to write."""

from tests.support.moving import module, move
from tests.support.scratch import area, entry

TEAM_SETTINGS = {
    ".claude/settings.json": '{"permissions": {"deny": []}}\n',
    ".gemini/settings.json": '{\n  // ours\n  "ui": {"theme": "GitHub"}\n}\n',
    ".cursor/hooks.json": '{"version": 1, "hooks": {"stop": [{"command": "./ours"}]}}\n',
}


def with_moved_code(repo):
    """For `check --fix`: an entry, a scope and a baselined rule name a file that has moved."""
    rules = "- Never edit `lib/tax.py` by hand\n- Never push to main\n- Never push to main\n"
    repo.write({"lib/tax.py": module("tax"), "CLAUDE.md": rules}).commit()
    repo.adopt()
    repo.write({"defects/a.yaml": entry(where="lib/tax.py")})
    repo.write({"rules/tax.yaml": area(paths=["lib/tax.py"])}).scarlog("render")
    repo.commit_unchecked()
    move(repo, "lib/tax.py", "src/tax.py").commit_unchecked()


def with_long_notes(repo):
    """For `split`: a rule about one folder, a table for a doc, and steps for a skill."""
    rows = "".join(f"| `GET /item{n}` | the item with the number {n} |\n" for n in range(12))
    steps = "".join(
        f"{n}. Fill in part {n} of the form, and check it against the list.\n" for n in range(1, 14)
    )
    text = (
        "# Shop\n\n## Src\n\nTotals are in `src/total.py`.\n\n"
        f"## Endpoints\n\n| Route | Gives |\n|---|---|\n{rows}\n"
        f"## Adding a route\n\n{steps}"
    )
    repo.write({"CLAUDE.md": text}).commit()
    repo.adopt()
