"""The report as one HTML file. Everything that it is given is escaped, and it loads nothing."""

import base64
import hashlib
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scarlog.base.printable import printable
from scarlog.base.text import plural
from scarlog.credentials.scan import redact

_FOLDER = Path(__file__).with_name("page_files")
_SIZE_LETTERS = {10**9: "B", 10**6: "M", 1000: "k"}


def report_page(values: dict[str, Any]) -> str:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_safe_to_show,
    )
    environment.filters.update(plural=plural, number="{:,}".format, brief=_brief, percent=_percent)
    script = (_FOLDER / "page.js").read_text("utf-8")
    style = (_FOLDER / "page.css").read_text("utf-8")
    # The page's content security policy allows this script alone.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = environment.get_template("report.html.j2")
    return template.render(values, script=script, style=style, script_hash=script_hash)


def _safe_to_show(value: object) -> object:
    """Every value passes through here on its way to the page."""
    if type(value) is str:  # Markup is a subclass, and stays as it is
        return printable(redact(value))
    return value


def _brief(number: int) -> str:
    """As in `950`, `6.1k` or `2M`."""
    for size, letter in _SIZE_LETTERS.items():
        if number >= size:
            return f"{number / size:.1f}".removesuffix(".0") + letter
    return f"{number:.1f}".removesuffix(".0")


def _percent(part: float, whole: float, digits: int = 0) -> str:
    share = part / whole if whole else 0
    return f"{share:.{digits}%}"
