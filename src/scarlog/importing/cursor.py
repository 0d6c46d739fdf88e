"""Importing a Cursor rule as an area."""

import posixpath

from scarlog.authoring.area_names import AreaNames
from scarlog.authoring.drafts import Drafts
from scarlog.authoring.scopes import from_shell_globs
from scarlog.base.layout import stem
from scarlog.base.text import without_lines
from scarlog.importing.bullets import RuleWriter, movable_bullets
from scarlog.importing.input_files import InputFile
from scarlog.importing.outcome import ImportOutcome
from scarlog.matching.globs import split_patterns
from scarlog.store.instructions.frontmatter import Frontmatter, read_frontmatter


def is_cursor_rule(name: str) -> bool:
    if name.endswith((".mdc", ".cursorrules")):
        return True
    return ".cursor/rules/" in name and name.endswith(".md")


def import_cursor_rule(
    source: InputFile, drafts: Drafts, names: AreaNames, writer: RuleWriter, outcome: ImportOutcome
) -> None:
    """Bullets with all three clauses become rules. The rest becomes prose, word for word."""
    if source.shown.endswith(".md"):
        reason = (
            "Cursor ignores a rule that does not end in `.mdc`; "
            "if it should load, rename it and import again"
        )
        outcome.leave_out(source, 1, reason)
        return
    frontmatter = read_frontmatter(source.text)
    globs = []
    if not _always_applies(source, frontmatter):
        globs = _globs(frontmatter)
        if not globs:
            reason = (
                "Cursor loads it only on request, and an area would load always; "
                "give it `globs` or `alwaysApply`"
            )
            outcome.leave_out(source, 1, reason)
            return

    paths = from_shell_globs(globs, _base_folder(source), drafts.project.snapshot)
    name = names.for_paths(_rule_name(source) or "cursor", paths, share=False)
    path = drafts.area_file(name, paths, title=" ".join(_texts(frontmatter, "description")))
    frontmatter_lines = source.text.count("\n", 0, frontmatter.length)
    not_prose = set(range(frontmatter_lines))
    for bullet in movable_bullets(source, outcome, from_sections=False):
        writer.add(path, bullet, source)
        not_prose.update(bullet.lines)
    prose_path = drafts.add_prose(name, without_lines(source.text, not_prose))

    if drafts.touches(path) or drafts.touches(prose_path):
        outcome.imported.append(f"{source.shown} as the area `{name}`")
        if path in drafts.project.snapshot:
            outcome.notes.append(
                f"the area `{name}` keeps its earlier text too: remove what {source.shown} replaces"
            )
    if source.path and "cursor" in drafts.project.settings.targets:
        drafts.remove(source.path)  # the generated file takes its place
    elif source.path:
        remedy = "Delete them; or, if you use Cursor, add `cursor` to `targets` and import again"
        outcome.notes.append(f"the Cursor files were kept. {remedy}")


def _texts(frontmatter: Frontmatter, key: str) -> list[str]:
    keys = frontmatter.keys or {}
    return [value.text for value in keys.get(key, ())]


def _always_applies(source: InputFile, frontmatter: Frontmatter) -> bool:
    if source.shown.endswith(".cursorrules"):
        return True
    return "".join(_texts(frontmatter, "alwaysApply")).lower() == "true"


def _globs(frontmatter: Frontmatter) -> list[str]:
    globs = []
    for text in _texts(frontmatter, "globs"):
        for part in split_patterns(text):
            if glob := part.strip("[]\"' "):
                globs.append(glob)
    return globs


def _base_folder(source: InputFile) -> str:
    """The folder that holds `.cursor/` or `.cursorrules`. The rule's globs are relative to it."""
    if not source.path or ".cursor" not in source.path:
        return ""
    return source.path.partition(".cursor")[0].removesuffix("/")


def _rule_name(source: InputFile) -> str:
    """A rule is `NAME.mdc` or `NAME/RULE.mdc`."""
    if stem(source.shown) == "RULE":
        return posixpath.basename(posixpath.dirname(source.shown))
    return stem(source.shown)
