"""What other tools' pattern files call our kinds of lesson, their fields and their outcomes."""

from scarlog.model.lessons import CORRECTION, DECISION, ERROR_RESOLUTION, PATTERN


def _by_alias(**aliases: str) -> dict[str, str]:
    """`where="file files"` gives `{"file": "where", "files": "where"}`."""
    names = {}
    for name, text in aliases.items():
        for alias in text.split():
            names[alias] = name
    return names


KIND_KEYS = ("kind", "type", "pattern_type")
KIND_NAMES = {
    "error-fix": ERROR_RESOLUTION,
    "error-solution": ERROR_RESOLUTION,
    "correction": CORRECTION,
    "debugging": "debugging-technique",
    "debug-technique": "debugging-technique",
    "project-specific": "project-convention",
    "convention": "project-convention",
    "project-pattern": "project-convention",
    "success": PATTERN,
    "success-pattern": PATTERN,
    "meta": "meta-lesson",
    "meta-learning": "meta-lesson",
}
FIELDS = _by_alias(
    trigger="triggers error error_message",
    root_cause="cause",
    original="original_approach",
    corrected="corrected_approach correction",
    why="reason reasoning",
    until="better_alternative obsolete_when remove_when expires_when no_longer_needed_when",
    indicators="symptoms signs",
    examples="example example_application",
    framework="tool library",
    where="file files",
    tags="keywords",
    date="created created_at discovered discovered_date learned_at",
)
FIELDS_BY_KIND = {
    ERROR_RESOLUTION: _by_alias(fix="solution resolution steps"),
    CORRECTION: _by_alias(why="rationale"),
    "workaround": _by_alias(approach="workaround solution steps"),
    "debugging-technique": _by_alias(problem_class="problem", steps="technique"),
    "project-convention": _by_alias(
        rationale="why reason reasoning", approach="pattern convention"
    ),
    PATTERN: _by_alias(approach="pattern solution description", why="rationale why_it_works"),
    DECISION: _by_alias(decision="choice chosen description", why="rationale"),
    "meta-lesson": _by_alias(observation="lesson insight description", why="rationale"),
}
OUTCOME_WORDS = _by_alias(
    success="success successful succeeded good positive worked",
    failure="failure failed bad negative reverted",
    mixed="mixed partial",
    pending="pending unknown",
)
