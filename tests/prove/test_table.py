"""Which runner a project's files lead to."""

import pytest

from scarlog.base.errors import ScarlogError
from scarlog.prove.pinned_test import pinned_test
from scarlog.prove.runners.table import RUNNERS, runner_for
from scarlog.store.project import working_project
from scarlog.vcs.repo import open_repo
from tests.support.scratch import ROOT

JEST = '{"devDependencies": {"jest": "30"}}'


def chosen(repo, pin, files):
    repo.write({pin: "", **files})
    return runner_for(pinned_test(working_project(open_repo(repo.root)), pin, True))


@pytest.mark.parametrize(
    ("pin", "files", "runner"),
    [
        ("a.test.ts", {"package.json": JEST}, "Jest"),
        (
            "a.test.ts",
            {"package.json": JEST, "a.test.ts": "import {\nit } from 'vitest'"},
            "Vitest",
        ),
        ("a.test.ts", {"package.json": JEST, "a.test.ts": "// import 'node:test'"}, "Jest"),
        ("a.test.ts", {"package.json": JEST, "a.test.ts": "require('node:test')"}, "node --test"),
        ("web/a.test.ts", {"package.json": JEST, "web/vitest.config.ts": ""}, "Vitest"),
        ("web/a.test.ts", {"package.json": JEST, "web/package.json": "[not json"}, "Jest"),
        ("app/src/test/kotlin/ATest.kt", {"pom.xml": "", "app/build.gradle.kts": ""}, "Gradle"),
        ("app/src/test/java/ATest.java", {"app/pom.xml": "", "settings.gradle": ""}, "Maven"),
    ],
)
def test_the_nearest_sign_decides(empty, pin, files, runner):
    assert chosen(empty, pin, files) is RUNNERS[runner]


@pytest.mark.parametrize(
    ("pin", "files"),
    [
        ("a.spec.ts", {"package.json": JEST, "a.spec.ts": "import {test} from '@playwright/test'"}),
        ("a.test.js", {"package.json": '{"scripts": {"test": "mocha"}}'}),
        ("ATest.java", {}),
        ("a_spec.rb", {"package.json": JEST}),
    ],
)
def test_no_runner_is_guessed(empty, pin, files):
    with pytest.raises(ScarlogError, match="not known how to run"):
        chosen(empty, pin, files)


def test_the_manual_has_a_row_for_each_runner():
    manual = (ROOT / "docs/prove.md").read_text().replace("`", "")
    assert [name for name in RUNNERS if f"\n| {name} |" not in manual] == []
