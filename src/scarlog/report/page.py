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


def report_page(values: dict[str, Any]) -> str:
    script, style = ((_FOLDER / name).read_text("utf-8") for name in ("page.js", "page.css"))
    pages = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # The one place through which all text passes on its way to the page. Markup is a subclass, and stays as it is.
        finalize=lambda value: printable(redact(value)) if type(value) is str else value,
    )
    pages.filters.update(plural=plural, number="{:,}".format, brief=_brief, percent=_percent)
    stamp = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return pages.get_template("report.html.j2").render(
        values, script=script, style=style, script_hash=stamp
    )


def _brief(number: int) -> str:
    size, letter = next(
        ((size, s) for size, s in ((10**9, "B"), (10**6, "M"), (1000, "k")) if number >= size),
        (1, ""),
    )
    return f"{number / size:.1f}".removesuffix(".0") + letter


def _percent(part: float, whole: float, digits: int = 0) -> str:
    return f"{part / whole if whole else 0:.{digits}%}"
