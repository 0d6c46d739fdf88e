"""The YAML that we write passes Prettier and yamllint, and reads back as the same text."""

from ruamel.yaml import YAML

from scarlog.store.library_digests import content_digest
from scarlog.store.records.baseline import Allowance, baseline_text
from scarlog.store.records.policy import starter_policy
from scarlog.store.yaml.write import document
from tests.render.neighbours import tool
from tests.support.lessons import LOCKED, learn

TEXTS = [
    "short",
    "a, b",
    'it\'s "quoted"',
    '"starts" with a quote, and \\ a backslash',
    r"\bfloat\(",
    "many words " * 20 + "end",
    "# with: signs - and  two spaces, 'quotes' " * 5 + "end",
    "tests/" + "a_long_folder/" * 8 + "test_a.py::test_b",
    "see " + "x" * 90 + " here",
    "日本語の文 " * 12 + "終",
    "Traceback:\n  File " + "a b " * 30 + "c\nKeyError",
    "two\nlines",
    "a tab\t" + "and words " * 10,
    *("w" * 10 + " " + "w" * length for length in range(56, 72)),
]


def test_records_pass_both_tools_and_keep_their_text(empty):
    files = {
        "baseline.yaml": baseline_text({("rule-form", text): Allowance(2) for text in TEXTS}),
        "policy.yaml": starter_policy(),
    }
    for number, text in enumerate(TEXTS):
        data = {"a": text, "rules": [{"never": text, "list": [text]}], "tags": [text, "b"]}
        written = document({**data, "tags": (text, "b")})
        assert YAML(typ="safe").load(written) == data
        assert ("yamllint" in written) == (len(text) > 80 and not text.isprintable())
        files[f"{number}.yaml"] = written
    empty.write(files)
    empty.run(tool("yamllint"), "--strict", ".")
    empty.run(tool("prettier"), "--check", ".")


def test_what_the_commands_write_passes_both_tools(adopted):
    adopted.new(cause="many words " * 20)
    adopted.add_rule("billing", "--paths", "src/**", because="many words " * 20)
    learn(adopted, "error-resolution", LOCKED)
    folders = ["defects", "rules", "lint"]
    adopted.run(tool("yamllint"), "--strict", *folders)
    adopted.run(tool("prettier"), "--check", *folders)


def test_a_formatted_copy_of_the_library_has_the_pinned_digest():
    pinned = content_digest("a.yaml", '# Time\npaths: ["a/**"]\nnote: one two\n')
    assert content_digest("a.yaml", "# Time\npaths:\n  - 'a/**'\nnote: one\n  two\n") == pinned
    assert content_digest("a.yaml", '# Time\npaths: ["a/*"]\nnote: one two\n') != pinned
    assert content_digest("a.yaml", '# Mine\npaths: ["a/**"]\nnote: one two\n') != pinned
