"""Whether an edit to a source file changes more than its comments, its layout and its tests."""

import re
from collections.abc import Iterator

_SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
_WITH_SLASH_COMMENTS = (
    *(".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".m", ".mm", ".cs", ".go", ".java", ".kt"),
    *(".swift", ".dart", ".php", ".proto", ".zig"),
)
_LINE_COMMENT_MARKS = {
    "#": (
        *(".py", ".rb", ".sh", ".bash", ".zsh", ".pl", ".pm", ".ex", ".exs", ".r", ".ps1", ".tf"),
        *(".yaml", ".yml", ".toml", "Dockerfile"),
    ),
    "--": (".sql", ".lua", ".hs"),
    "//": (".scala", ".groovy", ".scss", ".less", ".vue", ".svelte"),
}
# Comments that a compiler, a bundler or the system obeys.
_DIRECTIVE = re.compile(
    r"#!|#.*(?:frozen_string_literal|coding)[:=]"
    r"|//(?:go:|export | ?\+build|/ <reference)|/\*\s*(?:[#@]__PURE__|webpack|@vite|@jsx)"
)

_COMMENT = r"(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))"
# Each closing mark is optional. Otherwise unclosed ones would take quadratic time.
_DOUBLE_QUOTED = r'""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?'
_OTHER_STRING = r"'(?:\\.|[^'\\\n])*+'?|`(?:\\.|[^`\\])*+`?"
_REGEX_LITERAL = r"/(?:\\.|\[(?:\\.|[^\]\\\n])*+\]?|[^/\\\n])++/?"
_RUST_STRING = (
    r'b?r(?P<fence>#*)".*?(?:"(?P=fence)|\Z)'
    r'|"(?:\\.|[^"\\])*+"?'
    r"|'(?:\\.|[^'\\])'"  # one character, since a lifetime has no closing quote
)
_WORD_OR_SIGN = r"\w+|\S"
_TOKEN = "|".join((_COMMENT, _DOUBLE_QUOTED, _OTHER_STRING, _WORD_OR_SIGN))
_SCRIPT_TOKEN = "|".join((_COMMENT, _DOUBLE_QUOTED, _OTHER_STRING, _REGEX_LITERAL, _WORD_OR_SIGN))
_RUST_TOKEN = "|".join((_COMMENT, _RUST_STRING, _WORD_OR_SIGN))
_RUST_TEST_MARKS = ("#[cfg(test)]", "#[test]", "#[tokio::test]")
_LONGEST_MARK = 8  # tokens

# Comments and strings.
_PROSE = "(?s)" + "|".join((_COMMENT, _DOUBLE_QUOTED, _OTHER_STRING))
_SCRIPT_PROSE = f"{_PROSE}|{_REGEX_LITERAL}"
_RUST_PROSE = f"(?s){_COMMENT}|{_RUST_STRING}"
_ONE_LINE_STRING = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
# The group keeps a string that cannot be a docstring.
_PYTHON_PROSE = (
    r"""(?s)#[^\n]*|'{3}.*?(?:'{3}|\Z)|"{3}.*?(?:"{3}|\Z)|[fFrRuU](?=['"])"""
    rf"""|(?:\A|:\n\s*+|\n)(?!'{{3}}|"{{3}})(?:{_ONE_LINE_STRING})|({_ONE_LINE_STRING})"""
)
_FIRST_RUST_TEST = r"#\[(?:cfg\(test\)|(?:tokio::)?test)\]"
_NO_PART_OF_A_WORD = bytes(code for code in range(128) if not chr(code).isalnum())


def changes_code(path: str, before: str, after: str) -> bool:
    """In a language that is not known here, every edit is a change."""
    parts = _differing_parts(before, after) if path.endswith(".py") else (before, after)
    old, new = (_plain_words(path, text) for text in parts)
    # A Rust test that is added above other code only cuts the words short.
    is_cut_short = path.endswith(".rs") and (old.startswith(new) or new.startswith(old))
    if old != new and not is_cut_short:
        return True
    return _code(path, before) != _code(path, after)


def _differing_parts(before: str, after: str) -> tuple[str, str]:
    """Of Python: without the paragraphs that both start and end with, and never from mid-string."""
    old, new = before.split("\n\n"), after.split("\n\n")
    start = _shared_length(old, new)
    for quotes in ('"""', "'''"):
        count = "\n".join(old[:start]).count(quotes)
        while count % 2:
            start -= 1
            count -= old[start].count(quotes)
    end = _shared_length(old[start:][::-1], new[start:][::-1])
    return "\n\n".join(old[start : len(old) - end]), "\n\n".join(new[start : len(new) - end])


def _shared_length(old: list[str], new: list[str]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _plain_words(path: str, text: str) -> str:
    """The code's names and numbers, run together. They settle most edits in a tenth of the time."""
    if path.endswith((".py", ".pyi")):
        text = "".join(filter(None, re.split(_PYTHON_PROSE, text)))
    elif path.endswith(".rs"):
        text = re.sub(_RUST_PROSE, "", re.split(_FIRST_RUST_TEST, text, maxsplit=1)[0])
    elif path.endswith((*_SCRIPTS, *_WITH_SLASH_COMMENTS)):
        text = re.sub(_SCRIPT_PROSE if path.endswith(_SCRIPTS) else _PROSE, "", text)
    else:
        return ""
    return text.encode(errors="replace").translate(None, _NO_PART_OF_A_WORD).decode()


def _code(path: str, text: str) -> list[str]:
    if path.endswith((".py", ".pyi")) and (tree := _python_tree(text)):
        shebang = re.findall(r"\A#!.*", text)
        return [*shebang, tree]
    if path.endswith(".rs"):
        return list(_without_rust_tests(_tokens(_RUST_TOKEN, text)))
    if path.endswith(_SCRIPTS):
        return _tokens(_SCRIPT_TOKEN, text)
    if path.endswith(_WITH_SLASH_COMMENTS):
        return _tokens(_TOKEN, text)
    for mark, endings in _LINE_COMMENT_MARKS.items():
        if path.endswith(endings):
            return _code_lines(text, mark)
    return [text]


def _python_tree(text: str) -> str | None:
    """The syntax tree without docstrings, or None if this Python cannot parse the text."""
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):  # of invalid escapes in their strings
            tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                has_docstring = ast.get_docstring(node, clean=False) is not None
                node.body = node.body[has_docstring:]
        return ast.dump(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _tokens(pattern: str, text: str) -> list[str]:
    tokens = []
    for found in re.finditer(pattern, text, re.DOTALL):
        if not found["comment"] or _DIRECTIVE.match(found[0]):
            tokens.append(found[0])
    return tokens


def _without_rust_tests(tokens: list[str]) -> Iterator[str]:
    position = 0
    while position < len(tokens):
        token = tokens[position]
        ahead = tokens[position : position + _LONGEST_MARK]
        if token == "#" and "".join(ahead).startswith(_RUST_TEST_MARKS):
            position = _end_of_item(tokens, position)
        else:
            yield token
        position += 1


def _end_of_item(tokens: list[str], start: int) -> int:
    """The position of the brace or semicolon that ends a Rust item."""
    depth = 0
    for position in range(start, len(tokens)):
        token = tokens[position]
        if token == "{":
            depth += 1
        elif token == "}":
            depth -= 1
        if depth <= 0 and token in ("}", ";"):
            return position
    return len(tokens)


def _code_lines(text: str, comment_mark: str) -> list[str]:
    """Indentation stays, since YAML and others give it a meaning."""
    lines = []
    for line in text.split("\n"):
        code = line.strip()
        is_comment = code.startswith(comment_mark) and not _DIRECTIVE.match(code)
        if code and not is_comment:
            lines.append(line.rstrip(" \t"))
    return lines
