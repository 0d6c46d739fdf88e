import re
from collections.abc import Iterator

from scarlog.base.layout import folders_above, stem
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.globs import Globs, PathIndex, expand_braces, split_patterns
from scarlog.model.fields import Value
from scarlog.model.findings import ERROR, WARNING, WHOLE_FILE, Finding
from scarlog.model.rules import Enforce, Rule, each_pattern
from scarlog.store.instructions.names import RULES
from scarlog.store.project import Project


@check("frontmatter", ERROR)
def frontmatter(run: Run) -> Iterator[Finding]:
    """A rule file that silently loads always, or never.

    Claude Code says nothing when it cannot read a file's `paths`: it loads the file in every session. That happens
    with `globs:` for `paths:`, an unquoted `*` in a list, or anything above the first `---`.

    Bad:
        ==> .claude/rules/python.md <==
        ---
        globs: "**/*.py"
        ---
        Annotate new functions.

    Good:
        ==> .claude/rules/python.md <==
        ---
        paths:
          - "**/*.py"
        ---
        Annotate new functions.
    """
    instructions = run.project.instructions
    for file in instructions.files:
        if (
            file.kind == RULES
            and not file.document.generated
            and (fault := file.document.frontmatter.fault)
        ):
            key = f"{file.path}: {fault.message}"
            yield Finding(
                "frontmatter",
                file.path,
                fault.line,
                fault.message,
                fault.help,
                key=key,
                span=WHOLE_FILE,
            )
    loaded = {file.path for file in instructions.files if file.claude}
    for name in instructions.passed_over:
        if run.project.snapshot.find(name) not in loaded:
            message = (
                "this rule file never loads, because Claude Code reads only names that end in `.md`"
            )
            path = name if name in run.project.snapshot else run.project.snapshot.find(name) or name
            yield Finding(
                "frontmatter", path, 1, message, "rename it", key=f"{name}: ending", span=WHOLE_FILE
            )


@check("dead-glob", "error or warning")
def dead_glob(run: Run) -> Iterator[Finding]:
    """A pattern in `paths`, or under a rule's `edit`, that matches no file.

    Its rules never load, and nothing says so. It is an error when none of a file's patterns matches, and a warning
    when one of several does not. A pattern for git-ignored files or for a submodule is taken on trust. An `edit`
    pattern may be meant for files that must never exist, so it warns, and not if an example under `blocks` matches it.

    Bad:
        ==> .claude/rules/billing.md <==
        ---
        paths: ["./src/billing/**"]
        ---
        Prices are integer cents.
        ==> src/billing/total.py <==
        TAX = 20

    Good:
        ==> .claude/rules/billing.md <==
        ---
        paths: ["src/billing/**"]
        ---
        Prices are integer cents.
        ==> src/billing/total.py <==
        TAX = 20
    """
    project = run.project
    for area in project.areas:
        globs = each_pattern(area.paths)
        topic = (
            project.settings.library.topics.get(stem(area.path))
            if project.layout.in_library(area.path)
            else None
        )
        yield from dead_patterns(
            project, project.layout.settings if topic and topic.paths else area.path, "", globs
        )
    for file in project.instructions.files:
        if (
            file.kind == RULES
            and not file.document.generated
            and not file.document.frontmatter.fault
        ):
            yield from dead_patterns(project, file.path, file.base, file.globs)
    for rule, item, _ in project.enforced:
        if item.kind == "edit":
            yield from _dead_edit_patterns(project, rule, item)


def _dead_edit_patterns(project: Project, rule: Rule, item: Enforce) -> Iterator[Finding]:
    examples = [example.text.strip().removeprefix("./") for example in item.blocks]
    for glob in [
        glob for value in item.edit for glob in split_patterns(value) if not glob.startswith("!")
    ]:
        if _is_alive(project, glob, project.path_index) or any(
            map(Globs([glob]).matches, examples)
        ):
            continue
        message = f"`{glob}` matches no file, so the rule `{rule.id}` guards nothing with it"
        remedy = _remedy(
            glob,
            project.path_index,
            "correct it, or list a path that it is to keep out under `blocks`",
        )
        severity = ERROR if glob.startswith("./") else WARNING  # no path ever starts so
        key, span = f"{item.path}: {glob}", rule.span if item.path == rule.path else None
        yield Finding(
            "dead-glob", item.path, item.line, message, remedy, severity, key=key, span=span
        )


def dead_patterns(
    project: Project, path: str, base: str, globs: tuple[Value, ...]
) -> Iterator[Finding]:
    index = (
        PathIndex([name[len(base) + 1 :] for name in project.snapshot.under(base)])
        if base
        else project.path_index
    )
    positive = [value for value in globs if not value.text.startswith("!")] or list(globs)
    dead = [value for value in positive if not _is_alive(project, value.text, index, base)]
    severity = ERROR if len(dead) == len(positive) else WARNING
    for value in dead:
        message = f"`{value.text}` matches no file" + (
            ", so these rules never load" if severity == ERROR else ""
        )
        key = f"{path}: {value.text}"
        yield Finding(
            "dead-glob", path, value.line, message, _remedy(value.text, index), severity, key=key
        )


def _is_alive(project: Project, glob: str, index: PathIndex, base: str = "") -> bool:
    if index.select(Globs([glob]), limit=1):
        return True
    # Files that the snapshot does not list can match as well. Make up one path for each pattern, and ask about it.
    samples = [
        re.sub(r"\*+|\?", "x", text.replace("**/", "")).strip("/")
        for text in expand_braces(glob)[:20]
    ]
    samples = [
        f"{base}/{sample}".lstrip("/") for sample in samples if Globs([glob]).matches(sample)
    ]
    samples = [sample for sample in samples if ".." not in sample.split("/")]
    if any(
        sample.startswith(f"{folder}/")
        for folder in project.snapshot.submodules
        for sample in samples
    ):
        return True
    folders = [
        folder
        for sample in samples
        for folder in folders_above(sample)
        if folder in project.snapshot
    ]
    return any(map(project.snapshot.link_target, folders)) or bool(project.repo.ignored(samples))


def _remedy(
    glob: str, index: PathIndex, otherwise: str = "correct the pattern, or remove it"
) -> str:
    repairs = (
        (glob.removeprefix("."), "Claude Code matches nothing that starts with `./`")
        if glob[:2] == "./"
        else None,
        (glob.replace("\\", "/"), "separate folders with `/`"),
        (
            re.sub(r"(?<!\\)([\[\]])", r"\\\1", glob),
            "brackets are a character class unless they are escaped",
        ),
        (
            re.sub(r"[@+]\(([^)]*)\)", lambda found: "{" + found[1].replace("|", ",") + "}", glob),
            "use braces",
        ),
        (f"**/{glob.lstrip('/')}", "a pattern with a `/` inside starts at the root"),
    )
    for repaired, why in filter(None, repairs):
        if repaired != glob and index.select(Globs([repaired]), limit=1):
            return f"{why}: write `{repaired}`"
    return otherwise
