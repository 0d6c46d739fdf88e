"""The settings and the facts that `init` writes, and `init --observe`."""

import shutil

import pytest

SETTINGS = "lint/scarlog.yaml"


def test_observe_is_written_once_and_a_plain_init_leaves_it(repo):
    said = repo.scarlog("init", "--observe").stdout
    assert "only report" in said
    assert f"set `gate: enforce` in {SETTINGS}" in said
    before = repo.files()
    assert b"\ngate: observe\n" in before[SETTINGS]
    for flags in ([], ["--observe"]):
        said = repo.scarlog("init", *flags).stdout
        assert "Nothing to change.\nThe gates only report" in said
        assert repo.files() == before


def test_a_plain_init_does_not_observe(adopted):
    assert "only report" not in adopted.scarlog("init").stdout
    assert "gate:" not in adopted.read(SETTINGS)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "gate: observe\n"),
        ("# gate: enforce", "# gate: enforce\ngate: observe\n"),
        (
            "checks:\r\n  budget: off\r\n# End\r\n",
            "checks:\r\n  budget: off\r\ngate: observe\r\n# End\r\n",
        ),
        ("gate: enforce  # or not\n", "gate: observe  # or not\n"),
        ("Gate: 'enforce'\n", "Gate: 'observe'\n"),
        ("gate:\n  enforce\n", "gate:\n  observe\n"),
        ("gate:  # later\n", "gate: observe  # later\n"),
        ("{version: 1}\n", "{gate: observe, version: 1}\n"),
        ("{gate: enforce, version: 1}\n", "{gate: observe, version: 1}\n"),
    ],
)
def test_observe_keeps_what_the_settings_hold(adopted, before, after):
    adopted.write({SETTINGS: before}).scarlog("init", "--observe")
    assert adopted.read(SETTINGS) == after


@pytest.mark.parametrize("text", ["gate: [\n", "gate: >\n  enforce\n  now\n"])
def test_settings_that_cannot_take_it_are_refused_untouched(adopted, text):
    before = adopted.write({SETTINGS: text}).files()
    assert SETTINGS in adopted.scarlog("init", "--observe", code=2).stderr
    assert adopted.files() == before


@pytest.mark.parametrize(
    "command", [["yamllint", "--strict", "-d", "default"], ["prettier", "--check"]]
)
def test_the_starter_files_pass_the_usual_tools(repo, command):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]} on PATH")
    repo.scarlog("init", "--observe")
    repo.run(*command, SETTINGS, "rules/facts.yaml")
