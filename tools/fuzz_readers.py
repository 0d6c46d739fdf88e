"""What `fuzz.py` tries on each input, and the inputs that it starts from."""

import contextlib
import functools
import importlib
import json
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from scarlog.agents import hook_files
from scarlog.agents.command_writes import writes_of_command
from scarlog.agents.patches import writes_of_patch
from scarlog.agents.senders import AGENT_NAMES, encoded, fill_in
from scarlog.agents.settings_text import as_bytes, read_client_settings
from scarlog.agents.wiring import all_wirings
from scarlog.base.encoding import decode
from scarlog.base.errors import NewerFormat, ScarlogError, Unreadable
from scarlog.base.system_text import text_of
from scarlog.credentials.scan import mask, redact
from scarlog.credentials.secret_files import read_secret_file
from scarlog.history.index import history_of
from scarlog.hook_main import HANDLERS
from scarlog.hooks.deadline import set_deadline
from scarlog.hooks.hook import Hook
from scarlog.hooks.journal import write_journal
from scarlog.matching.globs import Globs, PathIndex
from scarlog.prove.reports import go_json, jest_json, junit, libtest
from scarlog.shell.command import POSIX, POWERSHELL
from scarlog.shell.parser import parse
from scarlog.store.foreign_json import read_json, with_member, without_member
from scarlog.store.instructions.documents import read_document
from scarlog.store.instructions.markdown import comments
from scarlog.store.instructions.passages import headings
from scarlog.store.pins.declared_tests import declarations_in
from scarlog.store.project import working_project
from scarlog.store.records.areas import read_area
from scarlog.store.records.baseline import read_baseline
from scarlog.store.records.defects import read_defect, read_mechanism
from scarlog.store.records.facts import read_facts
from scarlog.store.records.policy import read_policy
from scarlog.store.records.settings import read_settings
from scarlog.store.yaml.dates import read_date
from scarlog.usage.measure import measure
from scarlog.vcs.repo import open_repo

ROOT = Path(__file__).resolve().parents[1]
PATHS = ["a", "a/b.py", "src/a/[b].ts", "a-b/c", "É/a b.md"]


def records(data):
    text = decode(data, "a.yaml").plain
    for reader in (
        read_defect,
        read_mechanism,
        read_area,
        read_facts,
        read_settings,
        read_baseline,
        read_policy,
    ):
        with contextlib.suppress(Unreadable, NewerFormat):
            reader("a.yaml", text, [])
    with contextlib.suppress(ValueError):
        read_date(text)


def markdown(data):
    text = decode(data, "a.md").plain
    document = read_document(text)
    assert all(
        1 <= passage.line <= passage.end <= text.count("\n") + 1 for passage in document.passages
    )
    headings(text)
    list(comments(text))


def globs(data):
    matcher = Globs(data.decode("utf-8", "ignore").split("\n"))
    matching = {path.lower() for path in PATHS if matcher.matches(path)}
    assert matcher.unscoped or set(PathIndex(PATHS).select(matcher)) == matching


def shell(data):
    text = data.decode("utf-8", "ignore")
    for dialect in (POSIX, POWERSHELL):
        for command in parse(text, str(Path.home()), dialect):
            writes_of_command(command)
    assert len(mask(text)) == len(text)
    assert redact(text).count("\n") == text.count("\n")


@functools.cache
def scratch_repository():
    """A copy of our own rules and entries, under the scratch home."""
    root = Path.home() / "project"
    for name in ("defects", "rules", "lint", "hooks"):
        shutil.copytree(ROOT / name, root / name)
    subprocess.run(["git", "init", "-q", root], check=True)
    return str(root)


def events(data):
    """The handlers are called directly, since the runner would turn a crash into a notice."""
    data = data.replace(b"/home/dev/project", scratch_repository().encode())
    for agent in AGENT_NAMES:
        hook = Hook()
        try:
            fill_in(hook, data, [agent])
        except (ValueError, OSError, RecursionError):  # the runner says that it is no event
            continue
        if hook.cwd == scratch_repository():  # a changed one could lead to any repository
            _handle(hook)


def _handle(hook):
    for handler in HANDLERS.get(hook.name, ()) + HANDLERS.get(f"{hook.name} {hook.tool}", ()):
        module, _, function = handler.partition(":")
        if function != "read_in_background":  # its process would outlive the scratch home
            getattr(importlib.import_module(f"scarlog.hooks.{module}"), function)(hook)
    set_deadline(0)
    write_journal(hook)
    encoded(hook.reply, hook).encode()


def transcripts(data):
    folder = Path.home() / "transcripts" / "-project"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "conversation.jsonl").write_bytes(data)
    json.dumps(measure(None, str(folder.parent), False, "all"))


def patches(data):
    writes_of_patch(data.decode("utf-8", "ignore"), str)


def agent_settings(data):
    """What we write has to read back as what we meant."""
    file = decode(data, "settings.json")
    for wiring in all_wirings():
        if wiring.plugin:
            continue
        with contextlib.suppress(Unreadable):
            settings = read_client_settings(wiring, file)
            hook_files.bad_entries(settings)
            hook_files.edited_entries(wiring, settings)
            wanted = hook_files.with_ours(wiring, settings, "")
            written = decode(as_bytes(wanted, file), "settings.json")
            assert hook_files.events_not_served(wiring, _read_back(wiring, written)) == []
            assert hook_files.our_events(hook_files.without_ours(wanted)) == []


def _read_back(wiring, file):
    try:
        return read_client_settings(wiring, file)
    except Unreadable as error:
        raise AssertionError("we wrote what we cannot read") from error


def package_json(data):
    text = decode(data, "package.json").text
    before = read_json(text)
    if isinstance(before, dict) and "ours" not in before:
        added = with_member(text, ("ours",), 1)
        assert read_json(added)["ours"] == 1
        assert read_json(without_member(added, ("ours",))).keys() == before.keys()


def secret_files(data):
    for name in (".env", ".npmrc", ".netrc", "secrets.yaml", "credentials.json", "config.toml"):
        place = Path.home() / name
        place.write_bytes(data)
        read_secret_file(str(place))


def reports(data):
    place = Path.home() / "report"
    place.write_bytes(data)
    output = data.decode("utf-8", "replace")
    go_json.as_text(output)
    for read in (
        lambda: go_json.read_cases(output),
        lambda: libtest.read_cases(output),
        lambda: junit.read_cases(str(place)),
        lambda: jest_json.read_cases(str(place), "/"),
    ):
        with contextlib.suppress(ScarlogError):
            read()


def declared_tests(data):
    for path in ("test_a.py", "a_test.go", "a.rs", "ATest.java", "ATest.kt", "a.test.ts"):
        declarations_in(path, text_of(data))


def history(data):
    """The input is a commit's message and its file's text, read back through git's log."""
    root = Path.home() / "history"
    if not root.exists():
        subprocess.run(["git", "init", "-q", "-b", "main", root], check=True)
    stream = b"reset refs/heads/main\n"
    for message, text in ((b"Start", b"x = 1\n"), (data, data)):
        stream += b"commit refs/heads/main\ncommitter A <a@example.com> 1 +0000\n"
        stream += b"data %d\n%s\n" % (len(message), message)
        stream += b"M 644 inline a.py\ndata %d\n%s\n" % (len(text), text)
    subprocess.run(["git", "fast-import", "--quiet", "--force"], input=stream, cwd=root, check=True)
    assert history_of(working_project(open_repo(root))).commits == 2


class Reader(NamedTuple):
    read: Callable[[bytes], None]
    seed_files: tuple[str, ...] = ()
    seeds: tuple[str, ...] = ()


READERS = {
    "records": Reader(records, ("defects/*.yaml", "rules/*.yaml", "lint/*.yaml")),
    "markdown": Reader(markdown, ("CLAUDE.md", ".claude/**/*.md", "docs/formats.md")),
    "globs": Reader(globs, (".gitignore",)),
    "shell": Reader(
        shell,
        (".ci/run", "hooks/run"),
        (
            "$a = @{b = $(git push)}; Remove-Item -Path 'a' | % { & \"x`n$_\" } 2>&1 <# c #>",
            "Set-Content a @'\nb\n'@; pwsh -EncodedCommand ZwBpAHQA; cmd /c del a; cp -t a b*",
        ),
    ),
    "events": Reader(events, ("tests/data/payloads/*.json", "tests/data/agent_payloads/*/*.json")),
    "transcripts": Reader(transcripts, ("tests/data/transcripts/**/*.jsonl",)),
    "patches": Reader(
        patches,
        seeds=("*** Add File: a\n+b\n*** Update File: c\n*** Move to: d\n@@ e\n f\n-g\n+h\n",),
    ),
    "agent-settings": Reader(
        agent_settings,
        seeds=(
            '{\n  // a\n  "b": "//", /* c */ "hooks": {"Stop": [{"matcher": "", "hooks": [{}]}]}}',
            '{"version": 1, "hooks": {"stop": [{"command": "a # scarlog"}], "b": [null]}}',
        ),
    ),
    "package-json": Reader(package_json, seeds=('{\n  // a\n  "b": [1, {"c": "\\""},], /* d */}',)),
    "secret-files": Reader(
        secret_files,
        seeds=(
            'export DB_PASSWORD="a\\"b" # c\nURL=https://a:b@example.com\n',
            "machine a login b password c\n[d]\ne_token = 'f'\n",
            'kind: Secret\ndata:\n  password: |\n    YQ==\n{"api_key": "\\u0061"}',
        ),
    ),
    "reports": Reader(
        reports,
        seeds=(
            '{"Time":"","Action":"fail","Package":"a","Test":"B","Output":"--- FAIL: B\\n"}\n',
            "running 1 test\ntest a ... FAILED\n\nfailures:\n    a\n\n"
            "test result: FAILED. 0 passed; 1 failed; 0 ignored",
            '<?xml version="1.0" encoding="UTF-8"?><testsuite name="a"><testcase name="b">'
            '<failure message="&#27;c"/></testcase></testsuite>',
            '{"testResults": [{"name": "/a", "assertionResults": [{"title": "b",'
            ' "status": "failed", "failureMessages": ["c"], "ancestorTitles": ["d"]}]}]}',
        ),
    ),
    "declared-tests": Reader(
        declared_tests,
        ("tests/lint/test_orders.py",),
        (
            "describe.skip('a', () => { it.each([1])(`b ${c}`, () => /[}]/) })",
            'class ATest { @Test @DisplayName("a") void b() { /* } */ } @Test fun `c d`() {} }',
            '#[cfg(test)] mod a { #[test] #[ignore] fn b<\'a>() { r#"}"#; } }',
            'func TestA(t *testing.T) { t.Run("b", func(t *testing.T) { t.Skip(`}`) }) }',
        ),
    ),
    "history": Reader(
        history,
        seeds=(
            "PROJ-1 fix(a): crash (#2)\n\nValueError: `b` is settled\n\ndef c():\n    return 1\n",
            'Revert "Fix a"\n\nThis reverts commit 0123456789abcdef.\nSigned-off-by: A\n',
        ),
    ),
}
