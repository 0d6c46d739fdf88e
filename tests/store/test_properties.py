"""Properties that hold for any input."""

import shutil
from collections import Counter

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from scarlog import api
from scarlog.base.text import lines_of
from scarlog.split.choices import DOC, Choice
from scarlog.split.choices import RULE as TO_RULE
from scarlog.split.moving import apply_moves, file_to_split
from scarlog.store.instructions.documents import read_document
from scarlog.store.instructions.markdown import locate_block
from scarlog.store.project import working_project
from scarlog.store.yaml.write import dump
from scarlog.vcs.repo import open_repo
from tests.support.scratch import RULE, SENTENCE, area, entry

few_examples = settings(
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
LINES = [
    "",
    "# Title",
    "## Src",
    "## Src",
    "### Deep `src/`",
    "Setext",
    "===",
    "---",
    "```",
    "~~~",
    "    code",
    "> quote",
    "- Never push.",
    "  - nested",
    f"- {SENTENCE}",
    "See `src/gone.py`.",
    "<!--",
    "-->",
    "<div>",
    "| a | b |",
    "`<!-- scarlog:end -->`",
    "日本語 🎉",
    "a\x0cb\u2028c",
    "trailing  ",
    "[link]: src/total.py",
]
markdown = st.lists(
    st.tuples(st.sampled_from(LINES), st.sampled_from(["\n", "\n", "\r\n"])), max_size=25
).map(lambda lines: "".join(line + end for line, end in lines))
clause = st.text("ab @<>`\\*_-#{}!|\n", min_size=1, max_size=30).map(lambda text: f"do {text} it")


def start_again(repo, files):
    for name in (
        "rules",
        ".claude",
        "defects",
        "agent-docs",
        "CLAUDE.md",
        "AGENTS.md",
        ".git/scarlog/rendered.json",
    ):
        if (repo / name).is_dir():
            shutil.rmtree(repo / name)
        else:
            (repo / name).unlink(missing_ok=True)
    return repo.write({name: text.encode() for name, text in files.items()})


@few_examples
@given(markdown, clause, clause)
def test_render_keeps_every_byte_outside_its_block_and_twice_changes_nothing(
    repo, text, one, other
):
    start_again(repo, {"CLAUDE.md": text})
    for never in (one, other):
        repo.write({"rules/a.yaml": dump({"rules": [{**RULE, "never": never}]})})
        api.render(repo.root)
        assert api.render(repo.root) == []
        rendered = repo.read("CLAUDE.md")
        lines, block = lines_of(rendered), locate_block(rendered.replace("\r\n", "\n"))
        outside = "".join(lines[: block.begin] + lines[block.end + 1 :])
        assert outside in (text, text + "\n", text + "\r\n")
        assert read_document(rendered.replace("\r\n", "\n")).imports == ()


@few_examples
@given(markdown, st.randoms(use_true_random=False))
def test_split_loses_no_line(repo, text, random):
    project = working_project(
        open_repo(start_again(repo, {"CLAUDE.md": f"## First\n\nA.\n\n## B\n{text}"}).root)
    )
    subject, moves = file_to_split(project, None), []
    for part in subject.outline.parts:
        is_free = not part.why_stays and not any(move.part.holds(part) for move in moves)
        if is_free and random.random() < 0.5:
            to, paths = random.choice([(TO_RULE, ("src/**",)), (DOC, ())])
            moves.append(Choice(part, to, "", random.choice("ab"), paths))
    assume(moves)
    apply_moves(project, subject, moves)
    after = "".join(
        data.decode()
        for name, data in repo.files().items()
        if name.startswith(("CLAUDE", ".claude/r", "agent-docs"))
    )
    kept = Counter(after.replace("\r\n", "\n").split("\n"))
    written = [line.rstrip("\n") for line in subject.outline.lines if line.strip("-*_ \t\n")]
    assert Counter(written) - kept == {}


EDITS = {
    "CLAUDE.md": markdown,
    "defects/a.yaml": st.sampled_from(
        [entry(), entry(blast_radius="some"), entry(fix="see #1"), entry(broke="x")]
    ),
    "tests/test_total.py": st.sampled_from(["def test_pdf(): ...\n", "def test_other(): ...\n"]),
    "rules/a.yaml": st.sampled_from(
        [area(), area({"defects": ["a"]}, paths=["src/**"]), area({"never": "{{ facts.x }}"})]
    ),
    "rules/a.md": st.sampled_from(["Prose.\n", "- Never push.\n"]),
    "rules/facts.yaml": st.sampled_from(["x: 1 MB\n", "x: {file: src/total.py, regex: '\\d+'}\n"]),
    "src/total.py": st.sampled_from(["TAX = 20\n", "TAX = 21\n"]),
    "lint/scarlog.yaml": st.sampled_from(["budget: {lines: 5}\n", "index: committed\n"]),
}
edit = st.sampled_from(sorted(EDITS)).flatmap(lambda name: st.tuples(st.just(name), EDITS[name]))


@settings(few_examples, max_examples=12)
@given(st.lists(st.tuples(edit, st.sampled_from(["", "stage", "render"])), min_size=3, max_size=6))
def test_cached_and_uncached_findings_agree(repo, steps):
    cache, kept = repo / ".git/scarlog/cache", repo / ".git/kept"
    for (name, text), then in steps:
        repo.write({name: text.encode()})
        if then == "stage":
            repo.git("add", "-A")
        elif then == "render":
            repo.scarlog("render", "--force", code=None)
        warm = api.check(repo.root)
        cache.rename(kept)
        assert api.check(repo.root) == warm
        shutil.rmtree(cache)
        kept.rename(cache)
