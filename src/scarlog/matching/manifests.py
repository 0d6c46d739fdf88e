"""Whether an edit to a package's manifest changes more than versions and developers' tools."""

import json
import re
from typing import Any

_MANIFEST = re.compile(
    r"(?:^|/)(?:(?:package|composer|deno|jsr|vcpkg)\.json|(?:pyproject|Cargo)\.toml|go\.mod"
    r"|(?:requirements|constraints)[\w.-]*\.(?:txt|in)|requirements/[\w.-]+|setup\.(?:py|cfg)"
    r"|Pipfile|Gemfile|Podfile|[\w.-]+\.(?:gemspec|podspec|csproj|fsproj|props|versions\.toml)"
    r"|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)|gradle(?:-wrapper)?\.properties|mix\.exs"
    r"|Package\.swift|(?:pubspec|Chart|pnpm-workspace|environment|(?:docker-)?compose)\.ya?ml"
    r"|Dockerfile[\w.-]*|VERSION|_*version_*\.\w+)$"
)
# Keys of JSON and TOML, at any depth, whose values never reach a user.
_FOR_DEVELOPERS = re.compile(
    r"dev-?[dD]ependencies|require-dev|dependency-groups|group|dev|tests?|docs|lints?|bench"
    r"|overrides|resolutions|pnpm|packageManager|volta|description|keywords|authors?|urls"
    r"|eslintConfig|prettier|jest|lint-staged|husky|commitlint|ruff|mypy|pyright|black|isort"
    r"|pylint|pytest|coverage|tox|codespell|uv"
    r"|(?:pre|post)?(?:test|lint|format|fmt|typecheck|docs|dev|release)(?::.*)?"  # npm's scripts
)
_VERSION = re.compile(
    r"(?:@?sha(?:256|512)[:-][\w+/=]+|\b[0-9a-f]{40}\b"
    r"|(?:[<>=~!]=|~>|[<>~^]) ?v?\d[\w.*+-]*"  # >=2, ^1.2
    r'|(?<=: ")\d+(?=")'  # "serde": "1"
    r"|\bv?\d+(?:\.(?:\d+|[x*]))+[\w.+-]*),? ?"  # 1.2.3-rc.1
)
_IMAGE_TAG = re.compile(r"(?i)^(\s*(?:from|image:) .*?[^\s:]):\S+")


def is_manifest(path: str) -> bool:
    return _MANIFEST.search(path) is not None


def changes_package(path: str, before: str, after: str) -> bool:
    return _without_versions(path, before) != _without_versions(path, after)


def _without_versions(path: str, text: str) -> list[str]:
    import tomllib

    try:
        if path.endswith(".json"):
            text = _shipped_keys(json.loads(text))
        elif path.endswith((".toml", "Pipfile")):
            text = _shipped_keys(tomllib.loads(text))
    except (ValueError, RecursionError):
        pass  # then it is compared line by line
    lines = []
    for line in text.split("\n"):
        code = _VERSION.sub("", _IMAGE_TAG.sub(r"\1", line))
        code = code.replace("--hash=", "").strip(" \t\r\\")
        if code and not code.startswith(("#", "//")) and not code.endswith("// indirect"):
            lines.append(code)
    return lines


def _shipped_keys(data: Any) -> str:
    return json.dumps(_pruned(data), indent=0, default=str)


def _pruned(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    kept = {}
    for key, value in data.items():
        shipped = _pruned(value)
        if shipped != {} and not _FOR_DEVELOPERS.fullmatch(key):
            kept[key] = shipped
    return kept
