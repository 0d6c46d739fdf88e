import re
from collections.abc import Iterator

from scarlog.base.lazy_regex import LazyRegex
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.stale.hedges import NOT_TODAY, words_around
from scarlog.lint.texts import WrittenText, line_with, written_texts
from scarlog.model.findings import WARNING, Finding, Place
from scarlog.store.manifests import Version, version_numbers

_STATED = LazyRegex(
    r"(?<![\w./@-])(?P<name>(?:@[\w-]+/)?[A-Za-z][\w.-]*(?: (?:CSS|Router|Native))?)"
    r"(?P<joint>[*`]*:?[*`]*(?: \(| \| | )(?:[Vv]ersion:? )?|@)"
    r"(?P<sign>>= ?|[v^~])?(?P<digits>\d{1,3}(?:\.\d+){0,2})(?P<plus>\+)?"
    r"(?:\.x)?(?![\w%/-]|[.,]\d)"
)
_OWN_VERSION = LazyRegex(
    r"(?i)(?:^\W*(?:current |latest )?version|\bcurrent(?:ly)?(?: version| release)?)"
    r"\W{1,6}(?:is )?v?(?P<digits>\d+\.\d+\.\d+)"
)
_PACKAGE_NAMES = {
    "golang": "go",
    "tailwind": "tailwindcss",
    "tailwind-css": "tailwindcss",
    "angular": "@angular/core",
    "nest": "@nestjs/core",
    "sveltekit": "@sveltejs/kit",
    "laravel": "laravel/framework",
    "msrv": "rust",
}
# For these, "3.9+" is a promise that the manifest can break. "React 18+" stays true at 19.
_LANGUAGES = ("python", "node", "go", "php", "rust")
_OF_ANOTHER_TIME = LazyRegex(
    r"(?i)\b(?:since|from|before|until|prior|older|earlier|was|were|as of|introduced|added|dropped"
    r"|upgrad\w+|migrat\w+|compatib\w+|broke\w*|not|never|only|unlike|pinned|bug)\b|[<→]|->"
)


@check("stale-version", WARNING)
def stale_version(run: Run) -> Iterator[Finding]:
    """A version that the manifest has left behind.

    An agent that is told of an older version writes for that one. The name before the number is
    looked up in each package.json, pyproject.toml, Cargo.toml, go.mod and composer.json, and it is
    reported only if they all ask for a later version. A sentence about the past is left alone.

    Bad:
        ==> CLAUDE.md <==
        The shop is built with React 18.
        ==> package.json <==
        {"dependencies": {"react": "^19.1.0"}}

    Good:
        ==> CLAUDE.md <==
        The shop is built with React 19.
        ==> package.json <==
        {"dependencies": {"react": "^19.1.0"}}
    """
    manifests = run.manifests
    for text in written_texts(run.project, reasons=False, prefilter=r"[\s@(v^~=]\d"):
        for stated, name, digits in _versions_in(text):
            declared = _later_everywhere(manifests.versions.get(name, []), version_numbers(digits))
            if declared and _is_about_today(text, stated):
                yield Finding(
                    "stale-version",
                    text.path,
                    line_with(run.project, text, digits),
                    f"this says {name or 'version'} {digits}, "
                    f"where {declared.path} says {declared.shown}",
                    "correct the version, or leave it to the manifest",
                    WARNING,
                    related=(Place(declared.path, 1),),
                    key=f"{name} {digits}",
                    span=text.span,
                )


def _versions_in(text: WrittenText) -> Iterator[tuple[str, str, str]]:
    """Each as it is written, with the name that a manifest would give it, and its number."""
    if not text.folder and (own := _OWN_VERSION.search(text.text)):
        yield own[0], "", own["digits"]
    for found in _STATED.finditer(text.text):
        written = found["name"]
        name = re.sub(r"(?<=\w{3})\.?js$", "", written.lower().replace(" ", "-"))
        name = _PACKAGE_NAMES.get(name, name)
        is_bound = found["plus"] or (found["sign"] or "").startswith(">")
        # In "the next 3 steps", a package's name is only a word.
        is_version = found["sign"] or "." in found["digits"] or _is_product(written, found)
        if is_version and (name in _LANGUAGES or not is_bound):
            yield found[0], name, found["digits"]


def _is_product(name: str, found: re.Match[str]) -> bool:
    is_counted = re.match(r" (?:[a-z]+s|px|ms)\b", found.string[found.end() :])
    return name != name.lower() and not is_counted and ":" not in found["joint"]


def _later_everywhere(declared: list[Version], stated: tuple[int, ...]) -> Version | None:
    """The lowest of them, if even that is later. A patch release is no news."""
    lowest = min(declared, default=None)
    places = min(len(stated), 2)
    if lowest and lowest.numbers[:places] > stated[:places]:
        return lowest
    return None


def _is_about_today(text: WrittenText, stated: str) -> bool:
    around = words_around(text, stated)
    return not NOT_TODAY.search(around) and not _OF_ANOTHER_TIME.search(around)
