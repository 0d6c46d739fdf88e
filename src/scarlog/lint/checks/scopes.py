from collections.abc import Iterator

from scarlog.base.layout import folders_above, stem
from scarlog.base.lazy_regex import LazyRegex
from scarlog.lint.compare.scope import fill_wildcards
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.globs import Globs, PathIndex, expand_braces
from scarlog.model.fields import Value
from scarlog.model.findings import ERROR, WARNING, WHOLE_FILE, Finding, Rename
from scarlog.model.rules import Area, Enforce, Rule, each_pattern
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import RULES
from scarlog.store.project import Project

_MAX_SAMPLES = 20  # paths that are made up for one glob
_UNESCAPED_BRACKET = LazyRegex(r"(?<!\\)([\[\]])")
_EXTGLOB = LazyRegex(r"[@+]\(([^)]*)\)")  # bash's `@(a|b)` and `+(a|b)`


@check("frontmatter", ERROR)
def frontmatter(run: Run) -> Iterator[Finding]:
    """A rule file that silently loads always, or never.

    Claude Code says nothing when it cannot read a file's `paths`: it loads the file in every
    session. That happens with `globs:` for `paths:`, an unquoted `*` in a list, or anything above
    the first `---`.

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
    project = run.project
    for file in _hand_written_rule_files(project):
        if fault := file.document.frontmatter.fault:
            yield Finding(
                "frontmatter",
                file.path,
                fault.line,
                fault.message,
                fault.help,
                key=f"{file.path}: {fault.message}",
                span=WHOLE_FILE,
            )
    loaded = {file.path for file in project.instructions.files if file.claude}
    message = "this rule file never loads, because Claude Code reads only names that end in `.md`"
    for name in project.instructions.wrong_endings:
        real_path = project.snapshot.find(name)
        if real_path in loaded:
            continue
        path = real_path if real_path and name not in project.snapshot else name
        key = f"{name}: ending"
        yield Finding("frontmatter", path, 1, message, "rename it", key=key, span=WHOLE_FILE)


def _hand_written_rule_files(project: Project) -> list[InstructionFile]:
    files = project.instructions.files
    return [file for file in files if file.kind == RULES and not file.document.generated]


@check("dead-glob", "error or warning")
def dead_glob(run: Run) -> Iterator[Finding]:
    """A pattern in `paths`, or under a rule's `edit` or `except`, that matches no file.

    Its rules never load, and nothing says so. It is an error when none of a file's patterns
    matches, and a warning when one of several does not. A pattern for git-ignored files or for a
    submodule is taken on trust. An `edit` pattern may be meant for files that must never exist, so
    it warns, and not if an example under `blocks` matches it. A pattern that leaves files out is
    reported only if they have moved, or it has a common mistake.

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
        path = _file_with_paths(project, area)
        yield from dead_patterns(project, path, "", each_pattern(area.paths))
    for file in _hand_written_rule_files(project):
        if not file.document.frontmatter.fault:
            yield from dead_patterns(project, file.path, file.base, file.globs)
    for rule, item, _ in project.enforced:
        for glob in each_pattern(item.edit):
            if _is_dead_edit_pattern(project, item, glob.text):
                finding = _dead_edit_pattern(project, rule, item, glob.text)
                yield _followed(project, finding, glob)
        exceptions = [glob for glob in each_pattern(item.edit) if glob.text.startswith("!")]
        exceptions += each_pattern(item.excepted)
        yield from _moved_exceptions(project, item.path, "", exceptions)


def _followed(project: Project, finding: Finding, glob: Value, base: str = "") -> Finding:
    """The finding with its repair, if the pattern's files have moved together."""
    from scarlog.store.following.globs import followed_glob  # most runs find no dead pattern

    new = followed_glob(project, glob.text, base)
    if not new:
        return finding
    advice = f"its files have moved: write `{new}`"
    # A backslash would change what the quotes around it in a frontmatter mean.
    if project.layout.in_library(finding.path) or ("\\" in new and finding.path.endswith(".md")):
        return finding._replace(help=advice)
    return finding.repaired_by(advice, Rename(finding.path, (glob.line, glob.line), glob.text, new))


def _moved_exceptions(
    project: Project, path: str, base: str, globs: list[Value]
) -> Iterator[Finding]:
    if project.layout.in_library(path):
        return
    for glob in globs:
        index = _index_below(project, base)
        if index.select(Globs([glob.text.removeprefix("!")]), limit=1):
            continue
        message = f"`{glob.text}` matches no file, so it leaves nothing out"
        remedy = "" if glob.text.startswith("!") else _suggest_pattern(glob.text, index) or ""
        key = f"{path}: {glob.text}"
        finding = Finding("dead-glob", path, glob.line, message, remedy, WARNING, key=key)
        if (followed := _followed(project, finding, glob, base)).help:
            yield followed


def _file_with_paths(project: Project, area: Area) -> str:
    """The settings can give a topic of the library other `paths`."""
    if project.layout.in_library(area.path):
        topic = project.settings.library.topics.get(stem(area.path))
        if topic and topic.paths:
            return project.layout.settings
    return area.path


def _is_dead_edit_pattern(project: Project, item: Enforce, glob: str) -> bool:
    if glob.startswith("!") or _may_match(project, glob, project.path_index):
        return False
    examples = [example.text.strip().removeprefix("./") for example in item.blocks]
    return not any(map(Globs([glob]).matches, examples))


def _dead_edit_pattern(project: Project, rule: Rule, item: Enforce, glob: str) -> Finding:
    message = f"`{glob}` matches no file, so the rule `{rule.id}` guards nothing with it"
    remedy = _suggest_pattern(glob, project.path_index)
    remedy = remedy or "correct it, or list a path that it is to keep out under `blocks`"
    severity = ERROR if glob.startswith("./") else WARNING  # no path ever starts so
    key = f"{item.path}: {glob}"
    span = rule.span if item.path == rule.path else None
    return Finding("dead-glob", item.path, item.line, message, remedy, severity, key=key, span=span)


def dead_patterns(
    project: Project, path: str, base: str, globs: tuple[Value, ...]
) -> Iterator[Finding]:
    """`globs` stand in the file `path`, and are relative to the folder `base`."""
    index = _index_below(project, base)
    positive = [glob for glob in globs if not glob.text.startswith("!")] or list(globs)
    dead = [glob for glob in positive if not _may_match(project, glob.text, index, base)]
    for glob in dead:
        message = f"`{glob.text}` matches no file"
        severity = WARNING
        if len(dead) == len(positive):
            message += ", so these rules never load"
            severity = ERROR
        remedy = _suggest_pattern(glob.text, index) or "correct the pattern, or remove it"
        key = f"{path}: {glob.text}"
        finding = Finding("dead-glob", path, glob.line, message, remedy, severity, key=key)
        yield _followed(project, finding, glob, base)
    negations = [glob for glob in globs if glob not in positive]
    yield from _moved_exceptions(project, path, base, negations)


def _index_below(project: Project, base: str) -> PathIndex:
    if not base:
        return project.path_index
    prefix_length = len(f"{base}/")
    return PathIndex([path[prefix_length:] for path in project.snapshot.under(base)])


def _may_match(project: Project, glob: str, index: PathIndex, base: str = "") -> bool:
    if index.select(Globs([glob]), limit=1):
        return True
    # The snapshot does not list what is in a submodule, behind a link or ignored by git.
    snapshot = project.snapshot
    samples = _sample_paths(glob, base)
    for sample in samples:
        if snapshot.is_in_submodule(sample):
            return True
        for folder in folders_above(sample):
            if folder in snapshot and snapshot.link_target(folder):
                return True
    return bool(project.repo.ignored(samples))


def _sample_paths(glob: str, base: str) -> list[str]:
    """Made-up paths that the glob matches: one for each alternative in its braces."""
    samples = []
    for alternative in expand_braces(glob)[:_MAX_SAMPLES]:
        relative = fill_wildcards(alternative.replace("**/", "")).strip("/")
        sample = f"{base}/{relative}".lstrip("/")
        if Globs([glob]).matches(relative) and ".." not in sample.split("/"):
            samples.append(sample)
    return samples


def _suggest_pattern(glob: str, index: PathIndex) -> str | None:
    for repaired, why in _repairs(glob):
        if repaired != glob and index.select(Globs([repaired]), limit=1):
            return f"{why}: write `{repaired}`"
    return None


def _repairs(glob: str) -> Iterator[tuple[str, str]]:
    """The glob with each of the common mistakes corrected, and the reason for that correction."""
    if glob.startswith("./"):
        yield glob.removeprefix("."), "Claude Code matches nothing that starts with `./`"
    yield glob.replace("\\", "/"), "separate folders with `/`"
    escaped = _UNESCAPED_BRACKET.sub(r"\\\1", glob)
    yield escaped, "brackets are a character class unless they are escaped"
    yield _EXTGLOB.sub(lambda found: "{" + found[1].replace("|", ",") + "}", glob), "use braces"
    yield f"**/{glob.lstrip('/')}", "a pattern with a `/` inside starts at the root"
