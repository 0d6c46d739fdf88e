"""`prove` on the real Jest and Vitest."""

import json
import os

import pytest

from tests.support.runners import NODE_MODULES, assert_verdicts, needs_node_runners

pytestmark = needs_node_runners

BUG = "exports.add = (a, b) => a - b;\n"
FIX = "exports.plus = exports.add = (a, b) => a + b;\n"
TESTS = """\
const calc = require("../calc.js");
describe("add", () => {
  it('sums "1" (and 2)', () => expect(calc.add(1, 2)).toBe(3));
  it("sums", () => expect(calc.add(1, process.env.TZ === "Asia/Tokyo" ? 0 : NaN)).toBe(1));
  it("is wrong", () => expect(calc.add(1, 2)).toBe(4));
  it.skip("is skipped", () => {});
  it("is new", () => expect(calc.plus(1, 2)).toBe(3));
  it("has no snapshot", () => expect(calc.add(1, 2)).toMatchSnapshot());
});
"""
CONFIGS = {
    "jest": {},
    "vitest": {"web/vitest.config.mjs": "export default { test: { globals: true } };\n"},
}


def package(repo, **scripts):
    """One in a sub-folder, whose runner is installed at the root."""
    os.symlink(NODE_MODULES, repo / "node_modules")
    return {
        ".gitignore": "node_modules\ndist\n",
        "web/package.json": json.dumps({"scripts": scripts}),
    }


@pytest.mark.parametrize("runner", CONFIGS)
def test_each_verdict_with_no_setting(empty, runner):
    before = package(empty, test=f"TZ=Asia/Tokyo {runner}") | CONFIGS[runner]
    file = "web/test/[id].test.js"
    after = {
        "web/calc.js": FIX,
        "web/new.js": "",
        file: TESTS,
        "web/test/new.test.js": 'require("../new.js");\nit("loads", () => {});\n',
    }
    expected = {
        f'{file} > add > sums "1" (and 2)': "proven: expect",
        f"{file}::add sums": "passes-without-fix",
        f"{file}::is wrong": "fails-with-fix",
        f"{file}::is skipped": "inconclusive: skipped",
        f"{file}::is absent": "inconclusive: no test was collected",
        f"{file}::is new": "inconclusive: `plus` does not exist yet",
        f"{file}::has no snapshot": "fails-with-fix",
        "web/test/new.test.js::loads": "inconclusive: could not be built or imported",
    }
    assert_verdicts(empty, {**before, "web/calc.js": BUG}, after, expected, "web/calc.js")


def test_an_error_outside_the_test_gives_no_verdict(empty):
    before = package(empty) | {"web/calc.js": "export const start = () => { Promise.reject(1) };"}
    after = {
        "web/calc.js": "export const start = () => {};",
        "web/a.test.ts": """
            import { it } from "vitest";
            import { start } from "./calc.js";
            it("starts", async () => { start(); await new Promise((end) => setTimeout(end, 20)) });
        """,
    }
    expected = {"web/a.test.ts::starts": "inconclusive: the test passes but its runner fails"}
    assert_verdicts(empty, before, after, expected, "web/calc.js")
