"""The files that Gemini CLI loads at launch, as version 0.72 was observed to."""

import posixpath

from scarlog.base.encoding import decode
from scarlog.base.errors import Unreadable
from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.marked_blocks import MARKDOWN
from scarlog.store.foreign_json import read_json
from scarlog.vcs.snapshot import Snapshot

GEMINI_FILE = "GEMINI.md"

_SETTINGS = ".gemini/settings.json"
# Not `.gemini/` itself: its `config.yaml` and `styleguide.md` are those of the review bot.
_SIGNS = (_SETTINGS, ".geminiignore")
_SIGN_FOLDERS = (".gemini/commands", ".gemini/skills")
_MAX_HOPS = 5
# Unlike Claude Code, it takes a full stop for part of the name, and also searches comments.
_CODE_OR_IMPORT = LazyRegex(r"(?s)(?<!`)(`++).*?\1|(?<!\S)@(?P<path>[./A-Za-z]\S*)")


def shows_use_of_gemini(snapshot: Snapshot) -> bool:
    if any(map(snapshot.find, (GEMINI_FILE, *_SIGNS))):
        return True
    return any(map(snapshot.is_folder, _SIGN_FOLDERS))


def loaded_by_gemini(snapshot: Snapshot) -> set[str]:
    """Real paths, which may not exist yet. What our own block imports is left out."""
    loaded = set()
    names = [GEMINI_FILE, *_further_names(snapshot)]
    for _ in range(_MAX_HOPS + 1):
        imported = []
        for name in names:
            try:
                real = snapshot.resolve(name)
            except Unreadable:
                continue
            if real not in loaded:
                loaded.add(real)
                imported += _imports_of(snapshot, name)
        names = imported
    return loaded


def split_at_block(snapshot: Snapshot, path: str) -> tuple[str, str]:
    """What people wrote in a file, and what stands between our markers."""
    before, _, rest = _text_of(snapshot, path).partition(MARKDOWN.begin)
    ours, _, after = rest.partition(MARKDOWN.end)
    return before + after, ours


def imports_in(text: str) -> list[str]:
    return [found["path"] for found in _CODE_OR_IMPORT.finditer(text) if found["path"]]


def _imports_of(snapshot: Snapshot, name: str) -> list[str]:
    written, _ = split_at_block(snapshot, name)
    paths = [path for path in imports_in(written) if not path.startswith("/")]
    return [posixpath.join(posixpath.dirname(name), path) for path in paths]


def _further_names(snapshot: Snapshot) -> list[str]:
    """Those of `context.fileName`, which it loads as well as GEMINI.md."""
    if not snapshot.find(_SETTINGS):  # one that git ignores holds for one person
        return []
    try:
        names = read_json(_text_of(snapshot, _SETTINGS))["context"]["fileName"]
    except (Unreadable, LookupError, TypeError):
        return []
    if not isinstance(names, list):
        names = [names]
    return [name for name in names if isinstance(name, str)]


def _text_of(snapshot: Snapshot, path: str) -> str:
    try:
        return decode(snapshot.peek(snapshot.resolve(path)) or b"", path).plain
    except Unreadable:
        return ""
