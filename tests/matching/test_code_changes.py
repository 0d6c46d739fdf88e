"""Which edits change what a product does."""

import pytest

from scarlog.matching.code_changes import changes_code
from scarlog.matching.manifests import changes_package, is_manifest

RUST = (
    "fn a<'x>() -> char { '{' }\n#[cfg(test)]\nmod tests { fn t() { f(\"}\", 1); } }\nfn b() {}\n"
)


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "changes"),
    [
        ("a.py", 'def f():\n    """Old."""\n    return 1\n', "Old", "New", False),
        ("a.py", "x = f('a')  # old\n", "('a')  # old", '(\n    "a",\n)', False),
        ("a.py", "x = '# old'\n", "old", "new", True),
        ("a.py", "if x:\n    a()\n    b()\n", "    b", "b", True),
        ("a.py", "#!/bin/python\n", "python", "python3", True),
        ("a.py", "print 1\n# old\n", "old", "new", False),
        ("a.py", "print 1\n", "1", "2", True),
        ("a.ts", "/** Old. */\nlet x=1; // old\n", "Old. */\nlet x=1", "New. */\nlet x = 1", False),
        ("a.ts", "get('http://old')\n", "old", "new", True),
        ("a.js", "s.split(/, +/)\n", ", +", ",+", True),
        ("a.js", "s.split(/\\//); a(1)\n", "1", "2", True),
        ("a.go", "//go:build linux\n", "linux", "unix", True),
        ("a.c", "*p = 1;\n", "1", "2", True),
        ("a.rs", RUST, ", 1", ", 2", False),
        ("a.rs", RUST, "fn b", "pub fn b", True),
        ("a.rs", RUST, "'{'", "'['", True),
        ("a.sh", "# old\nls\n", "old", "new", False),
        ("a.yaml", "a:\n  b: 1\n", "  b", "b", True),
        ("a.css", ".a .b {}\n", " .b", ".b", True),
    ],
)
def test_source_files(path, text, old, new, changes):
    assert old in text
    assert changes_code(path, text, text.replace(old, new)) == changes


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "changes"),
    [
        ("web/package.json", '{"dependencies":{"pad":"^1.0.0"}}', "1.0.0", "2.0.0-rc.1", False),
        ("package.json", '{"name":"a"}', "}", ',"devDependencies":{"jest":"1"}}', False),
        ("package.json", '{"scripts":{"lint":"a"}}', '"a"', '"b"', False),
        ("package.json", '{"main":"a.js"}', "a.js", "b.js", True),
        ("package.json", '{"dependencies":{}}', "{}", '{"pad":"1.0.0"}', True),
        ("package.json", '{"main":"a.js",}', ",", "", True),
        ("pyproject.toml", "[project]\ndependencies = ['a>=1']\n", ">=1", ">=1.2,<2", False),
        ("pyproject.toml", "[tool.ruff]\nfix = true\n", "true", "false", False),
        ("pyproject.toml", "[tool.flit.sdist]\ninclude = ['a']\n", "'a'", "'b'", True),
        ("Cargo.toml", '[dependencies]\nserde = "1"\n', '"1"', '"2.1"', False),
        ("go.mod", "require a v1.2.3\n", "v1.2.3", "v1.3.0\nrequire b v1.0.0 // indirect", False),
        ("requirements.txt", "a==1.0 \\\n  --hash=sha256:ab\n", "1.0", "1.1", False),
        ("pom.xml", "<version>1.2</version>\n", "1.2", "1.3.Final", False),
        ("Dockerfile", "FROM node:20-slim\n", "20", "22", False),
        ("Dockerfile", "ENV WORKERS=4\n", "4", "8", True),
        ("compose.yaml", 'ports: ["80:8080"]\n', "8080", "8000", True),
    ],
)
def test_manifests(path, text, old, new, changes):
    assert is_manifest(path) and old in text
    assert changes_package(path, text, text.replace(old, new)) == changes
