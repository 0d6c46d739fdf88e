"""Patterns of `claudeMdExcludes`, and what each keeps from loading. The client tests check each."""

FILES = {
    "CLAUDE.md": "Text of CLAUDE.md here.\n\n@docs/more.md\n",
    "docs/more.md": "Text of docs/more.md here.\n",
    ".claude/rules/a.md": "Text of .claude/rules/a.md here.\n",
    ".claude/rules/manual/b.md": "Text of .claude/rules/manual/b.md here.\n",
}
RULES = [".claude/rules/a.md", ".claude/rules/manual/b.md"]
EXCLUSIONS = [
    ("**/.claude/rules/manual/**", RULES[1:]),
    ("**/rules/*.md", RULES[:1]),
    ("**/{a,b}.md", RULES),
    ("**/[ab].md", RULES),
    ("/**/a.md", RULES[:1]),
    ("**/A.md", []),
    ("**/manual", []),
    ("**/manual/", []),
    (".claude/rules/a.md", []),
    ("./.claude/rules/a.md", []),
    ("a.md", []),
    ("**/more.md", ["docs/more.md"]),
    ("**/CLAUDE.md", ["CLAUDE.md", "docs/more.md"]),
]
