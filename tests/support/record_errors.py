"""Record what real tools print for each bug below, twice, with other paths, lines and numbers.

python -m tests.record_errors     with pytest, node, tsc, cargo, gcc and make on PATH
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.scratch import ROOT

RECORDING = ROOT / "tests/data/tool-errors.json"
_PYTEST = "python -m pytest -p no:cacheprovider"
_CRATE = (
    '[package]\nname = "NAME"\nversion = "0.1.0"\nedition = "2021"\n'
    '[[bin]]\nname = "NAME"\npath = "NAME.rs"\n'
)
_NODE_TEST = "const test = require('node:test'), assert = require('node:assert');\n"
_KEY = "def test_rate():\n    assert {}['tax_rate'] == NUM\n"
_ASSERT = "def %s(n):\n    return n + 1\n\ndef test_%s():\n    assert %s(NUM) == NUM\n"
_EQUAL = _NODE_TEST + "test('%s', () => { assert.strictEqual(NUM + 1, NUM); });\n"

# By name: the command, the file, and its text. NAME and NUM differ between the two runs.
BUGS = {
    "pytest key": (_PYTEST, "test_NAME.py", _KEY),
    "pytest other key": (_PYTEST, "test_NAME.py", _KEY.replace("tax_rate", "currency")),
    "pytest bare assert": (_PYTEST, "test_NAME.py", _ASSERT % (("discount",) * 3)),
    "pytest other bare assert": (
        f"{_PYTEST} -q --tb=short",
        "test_NAME.py",
        _ASSERT % (("shipping",) * 3),
    ),
    "pytest import": (_PYTEST, "test_NAME.py", "import leftpad\n"),
    "pytest id and time": (
        _PYTEST,
        "test_NAME.py",
        "import datetime, uuid\n\ndef test_lock(tmp_path):\n"
        "    now, job = datetime.datetime.now(), uuid.uuid4()\n"
        "    raise TimeoutError(f'job {job} held the lock {tmp_path}"
        " at {now} for NUM ms ({object()})')\n",
    ),
    "python own exception": (
        "python NAME.py",
        "NAME.py",
        "class Overdrawn(Exception): ...\nraise Overdrawn('short by NUM')\n",
    ),
    "node property": (
        "node NAME.js",
        "NAME.js",
        "const order = {n: NUM};\norder.customer.email;\n",
    ),
    "node other property": (
        "node NAME.js",
        "NAME.js",
        "const order = {n: NUM};\norder.customer.phone;\n",
    ),
    "node module": ("node NAME.js", "NAME.js", "require('left-pad');\n"),
    "node file": (
        "node NAME.js",
        "NAME.js",
        "require('fs').readFileSync(__dirname + '/NAME-NUM.json');\n",
    ),
    "node test": ("node --test", "NAME.test.js", _EQUAL % "adds the shipping fee"),
    "node other test": (
        "node --test --test-reporter=spec",
        "NAME.test.js",
        _EQUAL % "rounds half up",
    ),
    "tsc type": ("tsc --noEmit NAME.ts", "NAME.ts", "const price: number = 'NUM';\n"),
    "tsc property": (
        "tsc --noEmit --pretty NAME.ts",
        "NAME.ts",
        "const due = new Date(NUM).weekday;\n",
    ),
    "cargo types": ("cargo build --offline", "NAME.rs", 'fn main() { let _cents: u32 = "NUM"; }\n'),
    "cargo other types": (
        "cargo build --offline",
        "NAME.rs",
        "fn main() { let _open: bool = vec![NUM]; }\n",
    ),
    "cargo move": (
        "cargo build --offline",
        "NAME.rs",
        "fn main() { let cart = vec![NUM]; drop(cart); drop(cart); }\n",
    ),
    "cargo panic": (
        "cargo test --offline",
        "NAME.rs",
        "fn main() {}\n#[test]\nfn reads() { let v = vec![0; NUM]; assert_eq!(v[v.len()], 0); }\n",
    ),
    "gcc undeclared": ("gcc NAME.c", "NAME.c", "int main(void) { return total + NUM; }\n"),
    "gcc header": ("gcc NAME.c", "NAME.c", "#include <ledger.h>\n"),
    "gcc other header": ("gcc NAME.c", "NAME.c", "#include <invoice.h>\n"),
    "gcc link": ("gcc NAME.c", "NAME.c", "int vat(int);\nint main(void) { return vat(NUM); }\n"),
    "make rule": ("make -f NAME.mk", "NAME.mk", "all: out/NAME.o\n"),
    "make separator": ("make -f NAME.mk", "NAME.mk", "all:\n    echo NUM\n"),
    "make program": ("make -f NAME.mk", "NAME.mk", "all:\n\t@protoc-gen-shop NAME.c\n"),
}


def run(bug, name, number, blank_lines):
    command, file, text = (part.replace("NAME", name).replace("NUM", str(number)) for part in bug)
    with tempfile.TemporaryDirectory(prefix=name) as folder:
        Path(folder, file).write_text("\n" * blank_lines + text)
        Path(folder, "Cargo.toml").write_text(_CRATE.replace("NAME", name))
        done = subprocess.run(
            command,
            shell=True,
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    assert done.returncode not in (0, 127), done.stdout
    return f"Exit code {done.returncode}\n{done.stdout}".replace(sys.prefix, "/venv").replace(
        sys.base_prefix, "/usr"
    )


if __name__ == "__main__":
    outputs = {
        name: [run(bug, "billing", 7, 0), run(bug, "checkout", 4120, 23)]
        for name, bug in BUGS.items()
    }
    RECORDING.write_text(json.dumps(outputs, indent=1) + "\n")
