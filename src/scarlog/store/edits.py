"""Applying the edits that findings carry to the text of one file."""

from scarlog.base.encoding import Decoded
from scarlog.base.layout import YAML_ENDINGS
from scarlog.base.text import lines_of
from scarlog.matching.renaming import renamed
from scarlog.model.findings import WHOLE_FILE, Removal, Rename
from scarlog.store.yaml.renames import with_renames


def apply_renames(path: str, file: Decoded, edits: list[Rename]) -> tuple[Decoded, set[Rename]]:
    """The new file, and the edits that changed something."""
    if path.endswith(YAML_ENDINGS):
        return with_renames(file, edits)
    lines = lines_of(file.text)
    applied: set[Rename] = set()
    for index, line in enumerate(lines):
        own = [edit for edit in edits if edit.span[0] <= index + 1 <= edit.span[1]]
        lines[index] = renamed(line, {edit.old: edit.new for edit in own})
        applied.update(edit for edit in own if renamed(line, {edit.old: edit.new}) != line)
    return file._replace(text="".join(lines)), applied


def apply_removals(file: Decoded, edits: list[Removal]) -> Decoded | None:
    """None if the whole file goes."""
    if any(edit.span == WHOLE_FILE for edit in edits):
        return None
    lines = lines_of(file.text)
    for first, last in sorted({edit.span for edit in edits}, reverse=True):
        del lines[first - 1 : last]
        if first > 1 and not "".join(lines[first - 2 : first]).strip():
            del lines[first - 2]  # two blank lines would meet, or one would end the file
    return file._replace(text="".join(lines))
