"""The skills and reviewer agents that `render` writes."""

import re

import pytest
from click import Context, Group

from scarlog.cli.group import scarlog
from scarlog.model import settings
from tests.support.lessons import SKILLS
from tests.support.scratch import ROOT, RULE, Scratch, area

THREE = ["adopt", "defect", "review-change"]
GENERAL = ".claude/agents/scarlog-reviewer.md"
BILLING = ".claude/agents/scarlog-reviewer-billing.md"


def claude_files(repo):
    return {path for path in repo.files() if path.startswith((".claude/skills", ".claude/agents"))}


def skills_in(repo, folder):
    return sorted(
        path.split("/")[2] for path in repo.files() if path.startswith(f"{folder}/skills/")
    )


def with_settings(repo, text):
    repo.write({"lint/scarlog.yaml": f"{text}\n"}).scarlog("render")
    return repo


@pytest.fixture(scope="module")
def with_all(tmp_path_factory):
    repo = Scratch.create(tmp_path_factory.mktemp("skills") / "repo")
    return with_settings(repo, "targets: [claude, agents-md]")


def test_each_packaged_skill_can_be_listed():
    files = (ROOT / "src/scarlog/render/prompt_texts/skills").iterdir()
    assert sorted(file.stem for file in files) == list(settings.SKILLS) == list(SKILLS)


def test_init_writes_three_and_leaves_existing_settings_their_meaning(repo):
    adopted = repo.adopt()
    assert "\nskills: [defect, adopt, review-change]" in adopted.read("lint/scarlog.yaml")
    assert skills_in(adopted, ".claude") == THREE
    assert not (adopted / ".agents").exists()
    adopted.write({"lint/scarlog.yaml": "version: 1\n"}).scarlog("init")
    assert adopted.read("lint/scarlog.yaml") == "version: 1\n"
    assert skills_in(adopted, ".claude") == list(SKILLS)


@pytest.mark.parametrize(
    ("value", "names"),
    [
        ("true", SKILLS),
        ("On", SKILLS),
        ("", SKILLS),
        ("false", ()),
        ("[]", ()),
        ("learn", ("learn",)),
        ("/learn, Review_Plan", ("learn", "review-plan")),
        ("\n  - reflect\n  - defect\n  - reflect", ("defect", "reflect")),
    ],
)
def test_the_setting_is_a_switch_or_a_list(adopted, value, names):
    assert skills_in(with_settings(adopted, f"skills: {value}"), ".claude") == list(names)
    assert adopted.found() == []


@pytest.mark.parametrize(
    ("value", "message", "help"),
    [
        ("[defect, lern]", "`lern` is not one of scarlog's skills", "did you mean `learn`?"),
        ("[deploy]", "`deploy` is not one of scarlog's skills", "review-plan and search-knowledge"),
        ("{learn: true}", "`skills` must be text or a list of texts", ""),
    ],
)
def test_an_unknown_name_is_a_finding_and_removes_no_skill(adopted, value, message, help):
    (finding,) = adopted.write({"lint/scarlog.yaml": f"skills: {value}\n"}).findings()
    assert (finding["message"], finding["severity"]) == (message, "error")
    assert help in finding["help"]
    adopted.scarlog("render", code=2)
    assert skills_in(adopted, ".claude") == list(SKILLS)


@pytest.mark.parametrize(
    ("targets", "folders"),
    [
        ("claude, copilot", [".claude"]),
        ("claude, agents-md", [".claude", ".agents"]),
        ("claude, gemini", [".claude", ".agents"]),
        ("claude, cursor", [".claude", ".agents"]),
        ("gemini", [".agents"]),
        ("copilot", [".agents"]),
    ],
)
def test_skills_stand_only_where_a_chosen_agent_needs_them(adopted, targets, folders):
    with_settings(adopted, f"targets: [{targets}]\nskills: [defect]")
    found = {path for path in adopted.files() if "/skills/" in path}
    assert found == {f"{folder}/skills/defect/SKILL.md" for folder in folders}
    assert adopted.found() == []
    adopted.scarlog("uninstall")
    assert not (adopted / ".agents").exists()


@pytest.mark.parametrize("name", SKILLS)
def test_a_skill_leans_on_no_one_agent(with_all, name):
    common = with_all.read(f".agents/skills/{name}/SKILL.md")
    for_claude = with_all.read(f".claude/skills/{name}/SKILL.md")  # Copilot and OpenCode read it
    assert not re.search(r"\$|Claude Code|allowed-tools", common)
    assert not re.search(rf"\$ARGUMENTS|\s/(?:{'|'.join(SKILLS)})\b", for_claude)
    assert ("only when asked" in common) == ("disable-model-invocation" in for_claude)


@pytest.mark.parametrize("ignored", ["", ".agents/\n.claude/\n"])
@pytest.mark.parametrize(
    ("link", "target"),
    [
        (".agents/skills", "../.claude/skills"),
        (".claude/skills", "../.agents/skills"),
        (".claude/skills/defect", "../../.agents/skills/defect"),
    ],
)
def test_linked_folders_get_one_file(repo, link, target, ignored):
    (repo / link).parent.mkdir(parents=True)
    (repo / link).symlink_to(target)
    (repo / link).resolve().mkdir(parents=True)
    repo.write({".gitignore": ignored})
    with_settings(repo, "targets: [claude, agents-md]\nskills: [defect]")
    assert "Everything is up to date" in repo.scarlog("render").stdout
    (path,) = [path for path in repo.files() if path.endswith("SKILL.md")]
    assert "allowed-tools" in repo.read(path)
    assert repo.found() == []


@pytest.mark.parametrize("folder", [".claude", ".agents", ".gemini", ".github"])
def test_ours_hides_no_hand_written_skill_from_another_agent(adopted, folder):
    with_settings(adopted, "skills: off")
    adopted.write({f"{folder}/skills/log/SKILL.md": "---\nname: defect\n---\nMine\n"})
    with_settings(adopted, "targets: [claude, gemini]\nskills: [defect, learn]")
    assert [name for name in skills_in(adopted, ".agents") if name != "log"] == ["learn"]


@pytest.mark.parametrize("name", SKILLS)
def test_a_skill_is_short_and_names_only_commands_and_flags_that_exist(with_all, name):
    text = with_all.read(f".claude/skills/{name}/SKILL.md")
    assert text.startswith(f"---\nname: {name}\ndescription: ") and text.count("\n") < 45
    calls = re.findall(r"(?m)(?:`|^ {7})scarlog ([^`\n]+)", text)
    assert calls
    for first, *words in map(str.split, calls):
        command = scarlog.get_command(Context(scarlog), first)
        if isinstance(command, Group) and words and words[0][0] != "-":
            command = command.commands[words[0]]
        params = list(command.params)
        if command.name == "accept":  # it also takes the flags of `new`
            params += scarlog.get_command(Context(scarlog), "new").params
        flags = set()
        for param in params:
            flags.update(param.opts)
        assert {word for word in words if word.startswith("--")} <= flags


def test_an_area_that_asks_gets_a_read_only_reviewer_that_points_to_its_rules(adopted):
    adopted.write({"rules/billing.yaml": "reviewer: opus\n" + area(paths=["src/**"])})
    assert adopted.found() == ["stale-output rules/billing.yaml:1"] * 2
    adopted.scarlog("render")
    assert "\ntools: Read, Grep, Glob\nmodel: sonnet\n---\n" in adopted.read(GENERAL)
    text = adopted.read(BILLING)
    assert "\ntools: Read, Grep, Glob\nmodel: opus\n---\n" in text
    assert "`rules/billing.yaml`" in text and RULE["never"] not in text
    assert adopted.replace("rules/billing.yaml", "opus", "sonet").found() == [
        "unreadable rules/billing.yaml:1"
    ]
    adopted.replace("rules/billing.yaml", "sonet", "false").scarlog("render")
    assert BILLING not in claude_files(adopted) and adopted.found() == []


def test_hand_written_ones_of_the_same_name_are_passed_over(repo):
    own = {
        ".claude/skills/learn/SKILL.md": b"Mine\n",
        ".claude/skills/look-back/SKILL.md": b"---\nname: reflect\n---\nMine\n",
        ".claude/commands/defect.md": b"Mine\n",
        ".claude/agents/team/mine.md": b"---\nname: scarlog-reviewer\ndescription: Mine\n---\n",
    }
    repo.write({**own, "lint/scarlog.yaml": "skills: true\n"}).adopt()
    ours = {
        f".claude/skills/{name}/SKILL.md"
        for name in SKILLS
        if name not in ("learn", "reflect", "defect")
    }
    assert claude_files(repo) - own.keys() == ours and repo.found() == []
    repo.scarlog("uninstall")
    assert {path: text for path, text in repo.files().items() if path.startswith(".claude")} == own


def test_an_edit_is_refused_until_the_header_goes(adopted):
    path = ".claude/skills/defect/SKILL.md"
    assert "edited by hand" in adopted.append(path, "Mine\n").scarlog("render", code=2).stderr
    adopted.write({path: re.sub("<!--.*\n", "", adopted.read(path))}).scarlog("render")
    assert adopted.read(path).endswith("Mine\n") and adopted.found() == []


@pytest.mark.parametrize("text", ["targets: [cursor]\n", "skills: off\nreviewer: off\n"])
def test_they_can_be_switched_off(adopted, text):
    adopted.write({"lint/scarlog.yaml": text}).scarlog("render")
    assert claude_files(adopted) == set()


def test_a_commit_does_not_miss_those_that_git_ignores(repo):
    repo.write({".gitignore": ".claude/\n"}).adopt()
    assert GENERAL in claude_files(repo) and repo.found() == repo.found("--staged") == []
