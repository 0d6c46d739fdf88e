"""Importing a Cursor rule as an area."""

import posixpath
import re

from scarlog.authoring.area_names import AreaNames
from scarlog.authoring.drafts import Drafts
from scarlog.base.layout import stem
from scarlog.base.text import lines_of
from scarlog.importing.bullets import RuleWriter, formed_bullets
from scarlog.importing.outcome import InputFile, Left, Outcome
from scarlog.importing.scope import from_shell_globs
from scarlog.matching.globs import split_patterns
from scarlog.store.instructions.frontmatter import read_frontmatter


def is_cursor_rule(name: str) -> bool:
    return name.endswith((".mdc", ".cursorrules")) or (
        ".cursor/rules/" in name and name.endswith(".md")
    )


def import_cursor_rule(
    source: InputFile, drafts: Drafts, names: AreaNames, writer: RuleWriter, outcome: Outcome
) -> None:
    """Bullets that have the form become rules, and all the rest becomes the area's prose, word for word."""
    if source.shown.endswith(".md"):
        reason = "Cursor ignores a rule that does not end in `.mdc`; if it should load, rename it and import again"
        outcome.left.append(Left(source.shown, 1, reason))
        return
    frontmatter = read_frontmatter(source.text)
    keys = {
        key: [value.text for value in values] for key, values in (frontmatter.keys or {}).items()
    }
    always = (
        source.shown.endswith(".cursorrules")
        or "".join(keys.get("alwaysApply", ())).lower() == "true"
    )
    globs = [
        part.strip("[]\"' ") for text in keys.get("globs", ()) for part in split_patterns(text)
    ]
    globs = [] if always else [glob for glob in globs if glob]
    if not always and not globs:
        reason = "Cursor loads it only on request, and an area would load always; give it `globs` or `alwaysApply`"
        outcome.left.append(Left(source.shown, 1, reason))
        return
    base = (
        re.split(r"/?\.cursor", source.path)[0] if source.path and ".cursor" in source.path else ""
    )
    paths = from_shell_globs(globs, base, drafts.project.snapshot)
    hint = (
        posixpath.basename(posixpath.dirname(source.shown))
        if stem(source.shown) == "RULE"
        else stem(source.shown)
    )
    name = names.for_paths(hint or "cursor", paths, share=False)
    path = drafts.area_file(name, paths, " ".join(keys.get("description", ())))
    moved = set(range(source.text.count("\n", 0, frontmatter.length)))
    for formed in formed_bullets(source, outcome, from_sections=False):
        writer.add(path, formed, source)
        moved.update(formed.lines)
    prose = drafts.add_prose(
        name, "".join(line for n, line in enumerate(lines_of(source.text)) if n not in moved)
    )
    if drafts.touches(path) or drafts.touches(prose):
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
