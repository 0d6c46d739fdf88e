"""Upgrading in place, as pip does: the programs stay where they are, and the code changes."""

import io
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv

import pytest

from tests.support.hook_events import RULES, Agent, Reply, log, payload
from tests.support.lessons import LOCKED, Worker, ids, inbox, learn
from tests.support.scratch import ROOT, SENTENCE, Scratch, area

FIRST_RELEASE = "7848c39ffdda4fb81d91d02a343b7c164fbe8574"
SOURCE = "https://example.com/team/scarlog.git"
UTC = {"id": "utc", "never": "log local time", "always": "log UTC", "because": "clocks change"}
ERROR = "E   KeyError: 'tax_rate'"
PROGRAMS = {"scarlog": "scarlog.cli.main", "scarlog-hook": "scarlog.hook_main"}
OLD_INSTRUCTIONS = "- Never use tabs.\n- কখনো দিন ভুল লিখবেন না।\n- Never write দিন ভুল in a log.\n"

# It uses every name that the first release's manual shows.
DOCUMENTED_PROGRAM = """
import json
from scarlog import api

api.render(".")
findings = [
    [f.check, f.severity, f.path, f.line, bool(f.message), bool(f.help), list(f.related)]
    for f in api.check(".")
]
hits = [
    [hit.kind, bool(hit.id), hit.path[:8], hit.score > 0, bool(hit.title), dict(hit.relations) != 0]
    for hit in api.search(".", "invoice_total", limit=1, semantic=False)
]
try:
    api.check("/")
except api.ScarlogError:
    print(json.dumps({"findings": findings, "hits": hits, "rendered": api.render(".")}))
"""


class Installation:
    """A virtual environment with this one's libraries, and with scarlog from any folder."""

    def __init__(self, folder):
        venv.create(folder, symlinks=True)
        self.bin = folder / "bin"
        self._site = sysconfig.get_path("purelib", "venv", {"base": folder})
        for name, module in PROGRAMS.items():
            script = f"#!{self.bin}/python\nfrom {module} import main\nmain()\n"
            (self.bin / name).write_text(script)
            (self.bin / name).chmod(0o755)

    def use(self, source):
        with open(os.path.join(self._site, "scarlog.pth"), "w") as stream:
            stream.write(f"{source}\n{sysconfig.get_path('purelib')}\n")


@pytest.fixture
def installation(repo, tmp_path):
    if sys.platform == "win32":
        pytest.skip("its programs are scripts with a #! line")
    installed = Installation(tmp_path / "venv")
    repo.env["PATH"] = f"{installed.bin}{os.pathsep}{os.environ['PATH']}"
    return installed


@pytest.fixture
def first_release(tmp_path):
    pytest.importorskip("_ruamel_yaml", reason="the first release needs ruamel.yaml.clib")
    command = ["git", "-c", "safe.directory=*", "archive", FIRST_RELEASE, "src"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout lacks the commit {FIRST_RELEASE}: run `git fetch --unshallow`")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "first", filter="data")
    return tmp_path / "first/src"


def through_settings(repo, name, **changes):
    """Send an event by the command that the repository's settings give."""
    event = payload(repo, name, **changes)
    settings = json.loads(repo.read(".claude/settings.json"))
    [group] = settings["hooks"][event["hook_event_name"]]
    command = group["hooks"][0]["command"]
    return Reply(repo.run("sh", "-c", command, stdin=json.dumps(event)).stdout)


def adopt_and_work(repo):
    repo.write({"CLAUDE.md": OLD_INSTRUCTIONS}).commit()
    repo.adopt("--source", f"{SOURCE}@v0.1.0").scarlog("hooks", "install")
    Scratch.create(repo.root.parent / "library").write({"time.yaml": area(UTC)}).commit()
    repo.append("lint/scarlog.yaml", "library: {source: ../library, topics: [time]}\n")
    repo.scarlog("library", "sync")
    repo.write({**RULES, "vendor/lib.py": "x = 1\n", "uv.lock": ""}).scarlog("render")
    repo.new()
    learn(repo, "error-resolution", LOCKED)
    repo.commit("Add records", "--no-verify")
    Worker(repo).fixes(ERROR)
    assert Agent(repo).bash("git push --force").denied
    [lesson] = ids(repo, "backup")
    repo.scarlog("learn", "outcome", lesson, "success")
    return lesson


def records(repo):
    """All that the team wrote, or that a command recorded for it."""
    folders = ("defects/", "rules/", "lint/", "hooks/policy.yaml")
    stored = {name: text for name, text in repo.files().items() if name.startswith(folders)}
    del stored["defects/INDEX.md"]
    return stored


def test_a_repository_of_the_first_release_works_after_an_upgrade(
    repo, installation, first_release
):
    installation.use(first_release)
    old_module = "import scarlog.core.layout"
    repo.run("python", "-c", old_module)
    lesson = adopt_and_work(repo)
    records_before = records(repo)
    answer_before = repo.run("python", "-c", DOCUMENTED_PROGRAM).stdout
    inbox_before = inbox(repo)
    log_before = log(repo)
    assert len(inbox_before) == 1 and log_before
    assert "rule-form" in repo.read("lint/baseline.yaml")

    installation.use(ROOT / "src")
    assert repo.run("python", "-c", f"import sys; sys.excepthook = print; {old_module}", code=1)

    # The local state is whole, and the hooks work before anyone has run a command.
    assert inbox(repo) == inbox_before and log(repo) == log_before
    write = {"file_path": str(repo / "src/a.py"), "content": "total = float(price)\n"}
    refusal = through_settings(repo, "PreToolUse.Write", tool_input=write)
    assert SENTENCE in refusal.denied and not refusal.message
    later = Worker(repo, session_id="later")
    assert "TAX = 21" in later.fails("pytest", ERROR).context
    assert LOCKED["fix"] in later.fails("make", LOCKED["trigger"]).context

    # The changelog's steps.
    steps = (ROOT / "CHANGELOG.md").read_text().split("```sh\n")[1].partition("```")[0]
    source = f"{SOURCE}@v0.2.0"
    repo.run("sh", "-ec", steps.replace("GIT_URL@REVISION", source))
    repo.commit("Upgrade scarlog")

    assert repo.found() == repo.found("--base", "HEAD^") == []
    assert records(repo) == records_before
    assert repo.read("CLAUDE.md").startswith(OLD_INSTRUCTIONS)
    assert "always log UTC" in repo.read("CLAUDE.md")
    assert source in repo.read(".github/workflows/scarlog.yml")
    second_success = repo.scarlog("learn", "outcome", lesson, "success").stdout
    assert "confidence is now 0.75" in second_success  # after one, it is 0.67

    assert repo.run("python", "-c", DOCUMENTED_PROGRAM).stdout == answer_before
    diagnoses = repo.scarlog("doctor", "--format=json").stdout
    assert '"error"' not in diagnoses and '"warning"' not in diagnoses
    assert (
        "missing-defect"
        in repo.append("src/total.py", "x = 1\n").commit("Fix the total", code=1).output
    )
    assert SENTENCE in repo.append("src/total.py", "float(price)\n").commit(code=1).output


@pytest.mark.parametrize("folder", ["src", "site-packages"])
def test_an_upgrade_that_keeps_the_version_rebuilds_the_bundles(
    repo, installation, tmp_path, folder
):
    source = shutil.copytree(ROOT / "src", tmp_path / folder)
    installation.use(source)
    agent = Agent(repo.adopt().write(RULES))
    assert "Never force-push" in agent.bash("git push --force").denied
    if folder == "site-packages":  # pip replaces every file, where a pull changes only some
        shutil.rmtree(source)
        shutil.copytree(ROOT / "src", source)
    compiler = source / "scarlog/bundling/rules_bundle.py"
    compiler.write_text(compiler.read_text() + "\n\nredact = str.upper\n")
    assert "NEVER FORCE-PUSH" in agent.bash("git push --force").denied
