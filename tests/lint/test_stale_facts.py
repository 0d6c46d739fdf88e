"""Facts that the repository contradicts, and the first screen of `check`."""

import json

import pytest

PACKAGE = {"version": "2.1.0", "scripts": {"test:ui": "x"}, "dependencies": {"react": "^19.1.0"}}
MANIFESTS = {
    "package.json": json.dumps(PACKAGE),
    "Makefile": "VERSION := 1\ntest lint: deps\n\ttrue\ndocs-%:\n\ttrue\n",
    "justfile": "fmt:\n  true\n",
    "go.mod": "module shop\n\ngo 1.25.5\n",
    "pyproject.toml": '[project]\nrequires-python = ">=3.11"\ndependencies = ["django>=5.1"]\n',
    "web/session.ts": "x\n",
    "web/index.ts": "x\n",
}


def stale(repo, text):
    repo.write({**MANIFESTS, "CLAUDE.md": f"{text}\n"})
    return [one["check"] for one in repo.findings() if one["check"].startswith("stale-")]


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("Sessions are in `session.js`.", "path"),
        ("Sessions are in web/session.jsx today.", "path"),
        ("```sh\npython src/gone.py --all\n```", "path"),
        ("```\n./src/gone.sh\n```", "path"),
        ("```\nweb/\n  session.js  # sessions\n```", "path"),
        ("Run `npm run test:unit`.", "script"),
        ("```bash\ncd web && pnpm test:unit  # all\n```", "script"),
        ("Run `make check`.", "script"),
        ("Run `just lint`.", "script"),
        ("It is built with React 18.", "version"),
        ("| **React** | 18.2 |\n|---|---|", "version"),
        ("- Go 1.24 and a database", "version"),
        ("It needs Python 3.9+.", "version"),
        ("- Django 4.2", "version"),
        ("**Current version**: 1.9.0", "version"),
    ],
)
def test_what_the_repository_contradicts(repo, text, check):
    assert stale(repo, text) == [f"stale-{check}"]


@pytest.mark.parametrize(
    "text",
    [
        "It is a Session.js app, whose state is in `settings.json`.",
        "Import it as `session.js`.",
        "The bundle starts at `index.js`.",
        "Call `gone_function()`.",
        "Tests are not `src/tests/a.py`; a widget is `src/RoXxx.py` or `src/[name].py`.",
        "Routes are in `shop/server`'s `src/router.py`, and the firmware has `src/air.h`.",
        "```sh\ntouch src/new.py\n```",
        "```py\nopen('src/gone.py')\n```",
        "Run `npm run test:ui`, `make lint`, `make docs-html`, `just fmt` and `pnpm tsc`.",
        "```\nmake sure that it works\nnpm run <script>\n```",
        "Never run `npm run deploy`.",
        "It is built with React 19, Go 1.25 and Python 3.12.",
        "It works with React 18+.",
        "We migrated from React 17.",
        "Users react 3 times a day.",
    ],
)
def test_what_is_true_or_may_be(repo, text):
    assert stale(repo, text) == []


def test_one_package_on_the_old_version_keeps_it_true(repo):
    repo.write({"old/package.json": '{"dependencies": {"react": "18.3.1"}}'})
    assert stale(repo, "It is built with React 18.") == []


@pytest.mark.parametrize("files", [{"CMakeLists.txt": ""}, {"a.mk": "include ../gone.inc\n"}])
def test_targets_that_cannot_be_known_are_not_judged(repo, files):
    assert stale(repo.write(files), "Run `make check`.") == []


@pytest.mark.parametrize("text", ["{", "[]", '{"scripts": 3, "dependencies": {"react": 4}}'])
def test_a_broken_manifest_declares_nothing(repo, text):
    repo.write({"package.json": text, "CLAUDE.md": "Run `npm run dev` for React 18.\n"})
    assert repo.found() == []


def test_fix_repairs_what_is_certain_before_init(repo):
    repo.write({"lib/deep/queue.py": "class Queue:\n    size = 12\n"}).commit("Add the queue")
    repo.git("mv", "lib/deep/queue.py", "lib/deep/backlog.py")
    repo.commit("Rename it")
    text = "See `{}`, `deep/{}` and `cart.js`.\n\n```sh\npython lib/deep/{}\n```\n"
    repo.write({"web/session.ts": "", "a/cart.ts": "", "b/cart.tsx": ""})
    repo.write({"CLAUDE.md": text.format("session.js", "queue.py", "queue.py")})
    repo.scarlog("check", "--fix")
    assert repo.read("CLAUDE.md") == text.format("session.ts", "backlog.py", "backlog.py")
    (left,) = repo.findings()
    assert left["help"] == "did it move to `cart.ts` or `cart.tsx`?"


def test_the_first_screen_is_short_and_has_the_most_valuable_first(repo):
    orders = "".join(f"- Never wug{n} a blick{n}.\n" for n in range(250))
    gone = "".join(f"See `src/gone{n}.py`.\n\n" for n in range(40))
    repo.write({**MANIFESTS, "CLAUDE.md": f"{orders}\n{gone}Run `make check`.\n\n@docs/x.md\n"})
    repo.write({"src/CLAUDE.md": "- Never dax.\n- Never fep.\n"})
    lines = repo.scarlog("check", code=1).stdout.splitlines()
    kinds = [line.partition(":")[0] for line in lines if line.startswith(("error", "warning"))]
    assert len(lines) <= 60
    assert kinds[:3] == ["error[broken-import]", "error[budget]", "warning[stale-path]"]
    assert "warning[stale-script]" in kinds and kinds.count("warning[rule-form]") == 2
    assert "warning[stale-path]: 37 more in CLAUDE.md" in lines
    assert repo.scarlog("check", "--all", code=1).stdout.count("-->") == len(repo.findings()) == 295


def test_a_task_has_a_budget(repo):
    rule = "---\npaths: [{}]\n---\n" + "word " * 7000
    repo.write(
        {".claude/rules/a.md": rule.format("src/**"), ".claude/rules/b.md": rule.format("tests/**")}
    )
    assert repo.found() == []
    repo.write({".claude/rules/b.md": rule.format("src/total.py")})
    (finding,) = repo.findings()
    assert finding["message"].startswith("70,000 bytes load for a task on src/total.py")


def test_agents_files_add_up_for_codex(repo):
    half = "<!-- " + "é" * 9000 + " -->\n"
    repo.write({"AGENTS.md": half, "tests/AGENTS.md": "Fine.\n", "src/AGENTS.md": f"Hi.\n{half}"})
    assert repo.found() == ["agents-budget src/AGENTS.md:2 W"]
