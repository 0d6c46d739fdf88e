"""The one glob matcher: `paths` as Claude Code reads it.

That is case-insensitive gitignore, after splitting on commas, expanding braces and dropping a trailing `/**`.
Hooks use this module too, so it imports nothing but `re`.
"""

import re

MAX_EXPANSIONS = 1000  # Claude Code's own limit for one rule
_ANY_DEPTH = "**"
_SPECIAL = r"\\.?|\[[^\]]*\]?|[*?/]"


def split_patterns(value: str) -> list[str]:
    """Split on the commas that stand outside braces."""
    parts, depth, start = [], 0, 0
    for position, char in enumerate(value):
        depth += (char == "{") - (char == "}")
        if char == "," and depth <= 0:
            parts.append(value[start:position])
            start = position + 1
    return [part.strip() for part in [*parts, value[start:]] if part.strip()]


def expand_braces(pattern: str) -> list[str]:
    done: dict[str, None] = {}
    pending = [pattern]
    for _ in range(MAX_EXPANSIONS * 20):
        if not pending or len(done) >= MAX_EXPANSIONS:
            break
        text = pending.pop()
        if group := _first_group(text):
            start, end = group
            options = split_patterns(text[start + 1 : end].replace(",", "\0,") + "\0")
            pending += [
                text[:start] + option.replace("\0", "") + text[end + 1 :]
                for option in reversed(options)
            ]
        else:
            done[text] = None
    return list(done)


def expanded(values: list[str] | tuple[str, ...]) -> list[str]:
    """The single patterns that these stand for, without commas or braces."""
    return [
        text for value in values for part in split_patterns(value) for text in expand_braces(part)
    ]


def _first_group(text: str) -> tuple[int, int] | None:
    start, depth = text.find("{"), 0
    for position in range(start, len(text)) if start >= 0 else ():
        depth += (text[position] == "{") - (text[position] == "}")
        if depth == 0:
            return start, position
    return None


class Pattern:
    """One gitignore line, without braces."""

    def __init__(self, text: str) -> None:
        text = text.lower().removesuffix("/**")
        self.negated = text.startswith("!")
        text = text.removeprefix("!")
        if text.endswith("/**/"):
            text = "/" + text.removesuffix("**/").lstrip("/")
        self.folders_only = text.endswith("/")
        text = text.removesuffix("/")
        self.anchored = "/" in text
        self.parts = [] if text.startswith("#") else text.removeprefix("/").split("/")
        # Text that every matching path starts with, and text that it holds, for quick first tests.
        self.prefix: str = (
            re.split(r"[\\\[*?]", text.removeprefix("/"))[0].rstrip("/") if self.anchored else ""
        )
        self.literal: str = max(re.split(_SPECIAL, text), key=len)
        self._compiled: list[re.Pattern[str] | None] = []

    def matches(self, names: list[str], is_folder: bool) -> bool:
        """Whether the pattern names exactly this file or folder, given as lower-case path parts."""
        if not self.parts or (self.folders_only and not is_folder):
            return False
        if not self._compiled:
            self._compiled = [None if part == _ANY_DEPTH else _compile(part) for part in self.parts]
        reached = {0} if self.anchored else {len(names) - 1}
        for regex in self._compiled:
            if regex is None:
                reached = set(range(min(reached), len(names) + 1))
            else:
                reached = {n + 1 for n in reached if n < len(names) and regex.fullmatch(names[n])}
                if not reached:
                    return False
        return len(names) in reached


def _compile(part: str) -> re.Pattern[str]:
    """One path part as a regex. Each `*` but the last is atomic, so no pattern takes exponential time."""
    pieces = [""]
    for token in re.findall(r"\*+|\\.|\[(?:\\.|[^\]\\])*\]|.", part, re.DOTALL):
        if token[0] == "*":
            pieces.append("")
        elif token == "?":
            pieces[-1] += "."
        elif token[0] == "[":
            pieces[-1] += _char_class(token[1:-1])
        else:
            pieces[-1] += re.escape(token[-1])
    middle = "".join(f"(?>.*?{piece})" for piece in pieces[1:-1])
    return re.compile(pieces[0] + (f"{middle}.*{pieces[-1]}" if len(pieces) > 1 else ""), re.DOTALL)


def _char_class(body: str) -> str:
    """`!` and `^` are ordinary members to Claude Code. An unclosed or empty class matches nothing."""
    members = "".join(
        f"{re.escape(low)}-{re.escape(high)}" if high else re.escape(low)
        for low, high in re.findall(r"\\?(.)(?:-\\?(.))?", body, re.DOTALL)
        if not high or low <= high
    )
    return f"[{members}]" if members else "(?!)"


class Globs:
    """The `paths` of one rule file. Later patterns override earlier ones."""

    def __init__(self, values: list[str] | tuple[str, ...]) -> None:
        texts = expanded(values)
        self.patterns = [Pattern(text) for text in texts]
        # No pattern, or nothing but `**`, is no scope: the file loads at launch.
        self.unscoped = all(text.removesuffix("/**") in ("", _ANY_DEPTH) for text in texts)

    def matches(self, path: str) -> bool:
        if self.unscoped:
            return True
        lower = path.lower()
        candidates = [pattern for pattern in reversed(self.patterns) if pattern.literal in lower]
        names = lower.split("/")
        # As in gitignore, a matched folder takes all that is below it, whatever a negation says of that.
        for depth in range(1, len(names) + 1) if candidates else ():
            verdict = next(
                (p for p in candidates if p.matches(names[:depth], depth < len(names))), None
            )
            if verdict and not verdict.negated:
                return True
        return False


class PathIndex:
    """Many paths, searchable by glob without testing each one."""

    def __init__(self, paths: list[str]) -> None:
        self._paths = sorted(map(str.lower, paths))

    def select(self, globs: Globs, limit: int | None = None) -> list[str]:
        """The paths that match, in lower case."""
        from bisect import bisect_left

        found: dict[str, None] = {}
        for pattern in [pattern for pattern in globs.patterns if not pattern.negated]:
            start = bisect_left(self._paths, pattern.prefix)
            for path in self._paths[
                start : bisect_left(self._paths, pattern.prefix + "\U0010ffff")
            ]:
                if pattern.literal in path and globs.matches(path):
                    found[path] = None
                    if len(found) == limit:
                        return list(found)
        return list(found)
