"""Real merges of branches that each change rules. The result passes `check` with no `render`."""

import os
import shutil

import pytest

from tests.support.scratch import SCRIPTS, Scratch

WORDS = {
    "a": ("swallow errors", "log them", "an outage hid"),
    "k": ("share fixtures", "build them anew", "order mattered"),
    "m": ("sleep in handlers", "queue the job", "workers starved"),
    "n": ("format dates by hand", "call iso()", "months swapped"),
    "p": ("tag on Fridays", "release by Thursday", "nobody was on call"),
    "q": ("trust a cookie", "verify its signature", "sessions were forged"),
    "r": ("retry forever", "cap the attempts", "a queue filled"),
    "z": ("pin by branch", "name a commit", "builds drifted"),
}
SCOPED = ("--paths", "src/**")


def add(repo, area, name, *args):
    never, always, because = WORDS[name]
    repo.add_rule(area, *args, id=name, never=never, always=always, because=because)


def branches(repo, ours, theirs):
    """Leaves `main` checked out beside `other`. Each function changes one of them."""
    repo.git("config", "core.hooksPath", os.devnull)  # each hook would start a Python
    repo.commit("Base")
    repo.git("checkout", "-qb", "other")
    theirs()
    repo.commit("Theirs")
    repo.git("checkout", "-q", "main")
    ours()
    repo.commit("Ours")


def one_rule_each(repo):
    add(repo, "shop", "a")
    branches(repo, lambda: add(repo, "shop", "n"), lambda: add(repo, "shop", "m"))


def unmerged(repo):
    return repo.git("diff", "--name-only", "--diff-filter=U").stdout.split()


def assert_merged(repo, names, path="CLAUDE.md"):
    assert unmerged(repo) == []
    text = " ".join(repo.read(path).split())
    assert [name for name, words in WORDS.items() if words[0] in text] == list(names)
    repo.scarlog("render", "--check")
    repo.scarlog("check")


@pytest.mark.parametrize(
    ("targets", "imports", "in_agents_file"),
    [("cursor, copilot, ", "", "akmnpqrz"), ("", "@AGENTS.md\n\n", "pqr")],
    ids=["every target", "AGENTS.md points to the rule files"],
)
def test_rules_in_old_and_new_areas_merge(adopted, targets, imports, in_agents_file):
    repo = adopted.append("lint/scarlog.yaml", f"targets: [{targets}claude, agents-md]\n")
    repo.write({"CLAUDE.md": "# Shop\n\n" + imports + repo.read("CLAUDE.md")})
    add(repo, "shop", "a", *SCOPED)

    def ours():
        add(repo, "shop", "n")
        add(repo, "both", "q")
        add(repo, "web", "z", "--paths", "tests/**")

    def theirs():
        add(repo, "shop", "m")
        add(repo, "both", "p")
        add(repo, "api", "k", "--paths", "tests/**")
        add(repo, "zoo", "r")
        repo.replace("rules/zoo.yaml", "title: Zoo", "title: Animals").scarlog("render")

    branches(repo, ours, theirs)
    repo.git("merge", "--no-edit", "other")
    assert_merged(repo, in_agents_file, "AGENTS.md")
    repo.scarlog("check", "--base", "other")


@pytest.mark.parametrize("command", ["rebase", "rebase --apply", "cherry-pick", "merge --squash"])
def test_each_way_of_bringing_a_branch_in(adopted, command):
    one_rule_each(adopted)
    adopted.git(*command.split(), "other")
    assert_merged(adopted, "amn")


@pytest.mark.parametrize("options", [[], ["--include-untracked"]])
def test_a_stash_with_a_new_area(adopted, options):
    add(adopted, "shop", "a")
    adopted.commit_unchecked()
    add(adopted, "shop", "m")
    add(adopted, "api", "k")
    adopted.git("stash", *options)
    if not options:  # or the next render would take the untracked area in
        (adopted / "rules/api.yaml").rename(adopted.root.parent / "api.yaml")
    add(adopted, "shop", "n")
    add(adopted, "base", "p")
    adopted.commit_unchecked()
    if not options:
        (adopted.root.parent / "api.yaml").rename(adopted / "rules/api.yaml")
    adopted.git("stash", "pop")
    assert_merged(adopted, "akmnp")
    add(adopted, "shop", "z")  # the merged text is not taken for a hand edit


def test_a_hand_edit_that_was_stashed_stays_one(adopted):
    add(adopted, "shop", "a")
    adopted.commit_unchecked()
    add(adopted, "shop", "m")
    adopted.replace("CLAUDE.md", "workers starved.", "workers starved. Ask Kim.").git("stash")
    add(adopted, "shop", "n")
    adopted.commit_unchecked()
    adopted.git("stash", "pop")
    assert "Ask Kim." in adopted.scarlog("render", code=2).stderr


def test_an_autostash(adopted):
    add(adopted, "shop", "a")
    branches(adopted, lambda: None, lambda: add(adopted, "shop", "n"))
    add(adopted, "shop", "m")
    adopted.git("rebase", "--autostash", "other")
    assert_merged(adopted, "amn")


def test_crlf_in_the_nested_layout_in_a_linked_work_tree(repo, tmp_path):
    repo.write({"CLAUDE.md": "# Shop\r\n", ".scarlog/rules/shop.yaml": "title: Shop\r\nrules:\r\n"})
    repo.scarlog("init", "--nested")
    one_rule_each(repo)
    repo.git("worktree", "add", "-q", tmp_path / "linked", "other")
    linked = Scratch(tmp_path / "linked")
    linked.git("merge", "--no-edit", "main", cwd="src")
    assert_merged(linked, "amn")
    for path in ("CLAUDE.md", ".scarlog/rules/shop.yaml"):
        assert "\n" not in linked.read(path).replace("\r\n", "")


def test_prose_with_headings_and_items_is_not_taken_for_rules(adopted):
    add(adopted, "shop", "a")

    def ours():
        adopted.write({"rules/shop.md": "## Notes\n\n- Amounts are in euros.\n"})
        add(adopted, "shop", "n")

    branches(adopted, ours, lambda: add(adopted, "shop", "m"))
    adopted.git("merge", "--no-edit", "other")
    assert_merged(adopted, "amn")


def test_a_heading_comes_and_goes_with_its_rules(adopted):
    for area, name in (("api", "a"), ("shop", "m"), ("shop", "n")):
        add(adopted, area, name)

    def drop(area, index):
        head, *rules = adopted.read(f"rules/{area}.yaml").split("  - ")
        del rules[index]
        adopted.write({f"rules/{area}.yaml": "  - ".join([head, *rules])}).scarlog("render")

    branches(
        adopted,
        lambda: (drop("api", 0), drop("shop", 0)),
        lambda: (add(adopted, "api", "k"), drop("shop", 1)),
    )
    adopted.git("merge", "--no-edit", "other")
    assert_merged(adopted, "k")


def test_a_rewrapped_rule_stays_whole(adopted):
    add(adopted, "shop", "a")

    def change(name):
        add(adopted, "shop", name)
        adopted.replace("CLAUDE.md", " (case: ", "\n  (case: ")

    branches(adopted, lambda: change("n"), lambda: change("m"))
    adopted.git("merge", "--no-edit", "other")
    rules = [f"- Never {WORDS[n][0]}, always {WORDS[n][1]}, because {WORDS[n][2]}." for n in "amn"]
    assert "".join(f"{rule}\n  (case: rules/shop.yaml)\n" for rule in rules) in adopted.read(
        "CLAUDE.md"
    )


def test_hand_written_text_gets_the_ordinary_merge(adopted):
    own_file = ".claude/rules/own.md"
    adopted.write(
        {"CLAUDE.md": "# Shop\n\n" + adopted.read("CLAUDE.md"), own_file: "# Own\n\n- A\n"}
    )

    def change(name):
        add(adopted, "shop", name)
        adopted.replace("CLAUDE.md", "# Shop\n\n<", f"# Shop {name}\n\n<")
        adopted.append(own_file, f"- {name}\n")

    branches(adopted, lambda: change("n"), lambda: change("m"))
    adopted.git("merge", "other", code=1)
    assert unmerged(adopted) == [own_file, "CLAUDE.md"]
    assert "\n- n\n=======\n- m\n>>>>>>> " in adopted.read(own_file)
    conflict, _, block = adopted.read("CLAUDE.md").partition("<!-- scarlog:begin -->")
    assert "\n# Shop n\n=======\n# Shop m\n>>>>>>> " in conflict
    assert "=======" not in block
    assert block.index(WORDS["m"][0]) < block.index(WORDS["n"][0])


def test_after_a_real_conflict_is_resolved_in_the_area_render_does_the_rest(adopted):
    add(adopted, "shop", "a")

    def change(name, text):
        adopted.replace("rules/shop.yaml", "log them", text)
        add(adopted, "shop", name)

    branches(adopted, lambda: change("n", "raise them"), lambda: change("m", "report them"))
    adopted.git("merge", "other", code=1)
    assert unmerged(adopted) == ["CLAUDE.md", "rules/shop.yaml"]
    lines = adopted.read("rules/shop.yaml").splitlines(keepends=True)
    kept = [line for line in lines if line[0] not in "<=>" and "raise them" not in line]
    adopted.write({"rules/shop.yaml": "".join(kept)}).scarlog("render")
    adopted.git("add", "-A")
    assert_merged(adopted, "amn")


@pytest.mark.parametrize("fault", ["missing", "failing", "not configured"])
def test_without_a_working_scarlog_the_merge_is_gits_own(adopted, tmp_path, fault):
    one_rule_each(adopted)
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "git").symlink_to(shutil.which("git"))
    adopted.git("config", "scarlog.executable", folder / "scarlog")
    if fault == "failing":
        (folder / "scarlog").write_text("#!/bin/sh\nexit 1\n")
        (folder / "scarlog").chmod(0o755)
    if fault == "not configured":
        adopted.git("config", "--remove-section", "merge.scarlog")
    adopted.git("merge", "other", code=1, env={"PATH": str(folder)})
    assert unmerged(adopted) == ["CLAUDE.md", "rules/shop.yaml"]
    for path in unmerged(adopted):
        text = adopted.read(path)
        assert text.index("<<<<<<<") < text.index(WORDS["n"][0]) < text.index(WORDS["m"][0])


def test_a_git_client_without_the_users_path_finds_scarlog(adopted, tmp_path):
    one_rule_each(adopted)
    path = os.environ["PATH"].replace(str(SCRIPTS), str(tmp_path))
    adopted.git("merge", "--no-edit", "other", env={"PATH": path})
    assert_merged(adopted, "amn")
