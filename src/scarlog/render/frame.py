"""The comments around generated Markdown: our header, the renderer's number, and directives.

Nobody may edit generated text, so markdownlint is switched off for it. Prettier is told to pass
over the rules, since it would turn `__init__.py` into `**init**.py`. Each comment has a blank line
on both sides, which is how mdformat writes it.
"""

from collections.abc import Iterable

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.marked_blocks import GENERATED

# Raise it with every release that changes what the same sources render to.
RENDERER = 2

_STAMP = f"<!-- scarlog renderer {RENDERER} -->"
_STAMP_START = "<!-- scarlog renderer "
# It starts a line, or follows a comment. `re` finds a pattern fastest by literal text at its start.
_ANY_STAMP = LazyRegex(
    rf"(?m){_STAMP_START}(?:(?<=^{_STAMP_START})|(?<=--> {_STAMP_START}))(\d{{1,9}}) -->"
)
_PRETTIER_OFF = "<!-- prettier-ignore-start -->"
_PRETTIER_ON = "<!-- prettier-ignore-end -->"
_LINT_OFF = "<!-- markdownlint-capture --> <!-- markdownlint-disable -->"
_LINT_ON = "<!-- markdownlint-restore -->"
_FRAME_LINE = LazyRegex(
    rf"(?m)^(?:<!-- {GENERATED}\b.*|<!-- scarlog renderer .*"
    rf"|{_PRETTIER_OFF}|{_PRETTIER_ON}|{_LINT_ON})\n+"
)


def renderer_of(text: str) -> int:
    """The first renderer wrote no number."""
    return max(map(int, _ANY_STAMP.findall(text)), default=1)


def framed_file(source: str, body: str, frontmatter: str = "") -> str:
    source = source.replace("-->", "--")  # it would end the comment
    header = f"<!-- {GENERATED} from {source}. Edit there, then run `scarlog render`. -->"
    text = f"{header} {_STAMP} <!-- markdownlint-disable-file -->\n"
    if frontmatter:
        text = f"---\n{frontmatter}---\n\n{text}"
    return f"{text}\n{body}" if body else text


def framed_block(body: str) -> str:
    """What stands between the markers."""
    return f"\n{_STAMP} {_LINT_OFF}\n\n{body}\n{_LINT_ON}\n\n"


def kept_from_prettier(body: str, prose: Iterable[str] = ()) -> str:
    """The areas' prose is left to Prettier, so that it changes together with its source."""
    parts = []
    rest = body
    for text in filter(None, prose):
        before, found, after = rest.partition(f"\n\n{text}\n")
        if found:
            parts += [_ignored(before), f"{text}\n"]
            rest = after
    parts.append(_ignored(rest))
    return "\n".join(filter(None, parts))


def _ignored(text: str) -> str:
    text = text.strip("\n")
    return f"{_PRETTIER_OFF}\n\n{text}\n\n{_PRETTIER_ON}\n" if text else ""


def without_frame(text: str) -> str:
    text = _FRAME_LINE.sub("", text).strip("\n")
    return f"{text}\n" if text else ""
