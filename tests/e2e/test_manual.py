"""Each check's manual is true: its bad example fails it, and its good example passes."""

import re
import textwrap

import pytest

from scarlog.lint.registry import all_checks


def example(manual, label):
    body = re.search(rf"(?m)^{label}:\n((?:(?: .*)?\n)+)", manual + "\n").group(1)
    _, *parts = re.split(r"(?m)^==> (.+) <==\n", textwrap.dedent(body).rstrip() + "\n")
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize("label", ["Bad", "Good"])
@pytest.mark.parametrize("name", all_checks())
def test_example(repo, tmp_path, name, label):
    files = example(all_checks()[name].manual, label)
    message = files.pop("commit message", None)
    for name_change in [path for path in files if " -> " in path]:
        old, new = name_change.split(" -> ")
        files[new] = files.pop(name_change)
        repo.write({old: files[new]}).commit()
        repo.git("rm", "-q", old)
    repo.write(files).git("add", "-A")
    (tmp_path / "message").write_text(message or "")
    findings = repo.findings(*(["--commit-msg", tmp_path / "message"] if message else []))
    assert any(finding["check"] == name for finding in findings) == (label == "Bad"), findings


def test_explain_prints_the_manual(empty):
    assert (
        "Bad:\n    ==> CLAUDE.md <==\n    - Never store money"
        in empty.scarlog("explain", "rule-form").stdout
    )
    assert [line.split()[0] for line in empty.scarlog("explain").stdout.splitlines()] == list(
        all_checks()
    )
    assert "did you mean `budget`?" in empty.scarlog("explain", "budgte", code=2).stderr
