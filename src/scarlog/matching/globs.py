"""The one glob matcher: `paths` as Claude Code reads it.

That is case-insensitive gitignore, after splitting on commas, expanding braces and dropping a
trailing `/**`. Hooks use this module too, so it imports nothing but `re`.
"""

import re

MAX_EXPANSIONS = 1000  # Claude Code's own limit for one rule
_MAX_EXPANSION_STEPS = 20 * MAX_EXPANSIONS  # `{a,a}{a,a}...` takes many steps for one result
_ANY_DEPTH = "**"
_LAST_CHARACTER = "\U0010ffff"

_NOT_LITERAL = r"\\.?|\[[^\]]*\]?|[*?/]"  # an escape, a class, a wildcard or a slash
_TOKEN = r"\*+|\\.|\[(?:\\.|[^\]\\])*\]|."  # stars, an escape, a class or one character
_CLASS_MEMBER = r"\\?(.)(?:-\\?(.))?"  # a character or a range


def split_patterns(value: str) -> list[str]:
    """Split on the commas that stand outside braces."""
    parts = []
    depth = 0
    start = 0
    for position, char in enumerate(value):
        if char == "{":
            depth += 1
        elif char == "}":
            depth -= 1
        elif char == "," and depth <= 0:
            parts.append(value[start:position])
            start = position + 1
    parts.append(value[start:])
    return [part.strip() for part in parts if part.strip()]


def expand_braces(pattern: str) -> list[str]:
    done: dict[str, None] = {}
    pending = [pattern]
    for _ in range(_MAX_EXPANSION_STEPS):
        if not pending or len(done) >= MAX_EXPANSIONS:
            break
        text = pending.pop()
        braces = _first_braces(text)
        if braces is None:
            done[text] = None
            continue
        start, end = braces
        for option in reversed(_options(text[start + 1 : end])):
            pending.append(text[:start] + option + text[end + 1 :])
    return list(done)


def _first_braces(text: str) -> tuple[int, int] | None:
    """The positions of the first `{` and of the `}` that closes it."""
    start = text.find("{")
    if start < 0:
        return None
    depth = 0
    for position in range(start, len(text)):
        if text[position] == "{":
            depth += 1
        elif text[position] == "}":
            depth -= 1
        if depth == 0:
            return start, position
    return None


def _options(inside_braces: str) -> list[str]:
    # A NUL ends each option, so that `split_patterns` keeps an empty one, as in `a{,b}`.
    padded = inside_braces.replace(",", "\0,") + "\0"
    return [option.replace("\0", "") for option in split_patterns(padded)]


def expanded(values: list[str] | tuple[str, ...]) -> list[str]:
    """The single patterns that these stand for, without commas or braces."""
    patterns = []
    for value in values:
        for part in split_patterns(value):
            patterns += expand_braces(part)
    return patterns


def literal_glob(path: str) -> str:
    """A pattern for this very path, even one such as `app/[slug]`.

    No escape keeps a comma or a brace from being read, so those become `?`.
    """
    escaped = re.sub(r"[*?\[\]\\]|^[!#]", r"\\\g<0>", path)
    return re.sub(r"[,{}]", "?", escaped)


class Pattern:
    """One gitignore line, without braces."""

    def __init__(self, text: str, ignore_case: bool = True) -> None:
        text = (text.lower() if ignore_case else text).removesuffix("/**")
        self.negated = text.startswith("!")
        text = text.removeprefix("!")
        if text.endswith("/**/"):
            text = "/" + text.removesuffix("**/").lstrip("/")
        self.folders_only = text.endswith("/")
        text = text.removesuffix("/")
        self.anchored = "/" in text
        is_comment = text.startswith("#")
        text = text.removeprefix("/")
        self.parts = [] if is_comment else text.split("/")

        # For quick first tests: every matching path starts with `prefix` and holds `literal`.
        self.prefix = ""
        if self.anchored:
            self.prefix = re.split(r"[\\\[*?]", text)[0].rstrip("/")
        self.literal: str = max(re.split(_NOT_LITERAL, text), key=len)
        is_special = self.negated or self.folders_only or is_comment
        self.is_plain_path = self.anchored and self.prefix == text and not is_special
        self._regexes: list[re.Pattern[str] | None] = []  # compiled on first use

    def matches(self, names: list[str], is_folder: bool) -> bool:
        """Whether it names exactly this path, whose parts are in lower case if case is ignored."""
        if not self.parts or (self.folders_only and not is_folder):
            return False
        if not self._regexes:
            self._regexes = [_compile(part) for part in self.parts]
        # The indexes in `names` at which the pattern's next part may match.
        reached = {0} if self.anchored else {len(names) - 1}
        for regex in self._regexes:
            if regex is None:
                reached = set(range(min(reached), len(names) + 1))
            else:
                reached = {n + 1 for n in reached if n < len(names) and regex.fullmatch(names[n])}
                if not reached:
                    return False
        return len(names) in reached


def _compile(part: str) -> re.Pattern[str] | None:
    """One path part as a regex, or None for `**`."""
    if part == _ANY_DEPTH:
        return None
    between_stars = [""]
    for token in re.findall(_TOKEN, part, re.DOTALL):
        if token.startswith("*"):
            between_stars.append("")
        elif token == "?":
            between_stars[-1] += "."
        elif token.startswith("["):
            between_stars[-1] += _char_class(token[1:-1])
        else:
            between_stars[-1] += re.escape(token[-1])
    regex = between_stars[0]
    # Each `*` but the last is atomic, so that no pattern takes exponential time.
    for piece in between_stars[1:-1]:
        regex += f"(?>.*?{piece})"
    if len(between_stars) > 1:
        regex += f".*{between_stars[-1]}"
    return re.compile(regex, re.DOTALL)


def _char_class(body: str) -> str:
    """The regex for `[body]`. An unclosed or empty class matches nothing.

    `!` and `^` are ordinary members to Claude Code.
    """
    members = ""
    for low, high in re.findall(_CLASS_MEMBER, body, re.DOTALL):
        if not high:
            members += re.escape(low)
        elif low <= high:
            members += f"{re.escape(low)}-{re.escape(high)}"
    return f"[{members}]" if members else "(?!)"


class Globs:
    """The `paths` of one rule file. Later patterns override earlier ones."""

    def __init__(self, values: list[str] | tuple[str, ...]) -> None:
        texts = expanded(values)
        self.patterns = [Pattern(text) for text in texts]
        # No pattern, or nothing but `**`, is no scope: the file loads at launch.
        self.unscoped = all(text.removesuffix("/**") in ("", _ANY_DEPTH) for text in texts)
        # The commonest scope, as in `src/billing/**`, needs no matching part by part.
        self._folders = None
        if all(pattern.is_plain_path for pattern in self.patterns):
            self._folders = tuple(f"{pattern.prefix}/" for pattern in self.patterns)

    def matches(self, path: str) -> bool:
        if self.unscoped:
            return True
        lower = path.lower()
        if self._folders is not None:
            return f"{lower}/".startswith(self._folders)
        candidates = [pattern for pattern in reversed(self.patterns) if pattern.literal in lower]
        if not candidates:
            return False
        names = lower.split("/")
        # As in gitignore, a matched folder takes all that is below it, even what is negated.
        for depth in range(1, len(names) + 1):
            if _first_match_includes(candidates, names[:depth], is_folder=depth < len(names)):
                return True
        return False


def _first_match_includes(patterns: list[Pattern], names: list[str], is_folder: bool) -> bool:
    for pattern in patterns:
        if pattern.matches(names, is_folder):
            return not pattern.negated
    return False


class PathIndex:
    """Many paths, searchable by glob without testing each one."""

    def __init__(self, paths: list[str]) -> None:
        self._paths = sorted(map(str.lower, paths))

    def select(self, globs: Globs, limit: int | None = None) -> list[str]:
        """The paths that match, in lower case."""
        found: dict[str, None] = {}
        for pattern in globs.patterns:
            if pattern.negated:
                continue
            for path in self._starting_with(pattern.prefix):
                if pattern.literal in path and globs.matches(path):
                    found[path] = None
                    if len(found) == limit:
                        return list(found)
        return list(found)

    def _starting_with(self, prefix: str) -> list[str]:
        from bisect import bisect_left

        start = bisect_left(self._paths, prefix)
        end = bisect_left(self._paths, prefix + _LAST_CHARACTER)
        return self._paths[start:end]
