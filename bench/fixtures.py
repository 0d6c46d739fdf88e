"""Build a large git repository: N x (546 defects, 500 rules, 2,000 code files).

python -m bench.fixtures OUT [--times N]
"""

import itertools
import json
import os
import random
import subprocess
from collections.abc import Callable
from pathlib import Path

from bench.timing import argument_parser


def write(root: Path, files: dict[str, str | bytes]) -> None:
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def commit_all(root: Path) -> Path:
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull}
    for args in (
        ["init", "-q", "-b", "main"],
        ["config", "user.name", "Dev"],
        ["config", "user.email", "dev@example.com"],
        ["add", "-A", "-f"],
        ["commit", "-q", "--allow-empty", "-m", "Start"],
    ):
        subprocess.run(["git", *args], cwd=root, env=env, check=True)
    return root


def yaml_fields(fields: dict[str, str]) -> str:
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())


def phrase_maker(rng: random.Random) -> Callable[[int], str]:
    """It strings made-up words together, whose frequencies fall off as in prose."""
    syllables = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
    words = ["".join(rng.choices(syllables, k=3)) for _ in range(6000)]
    weights = list(itertools.accumulate(1 / (rank + 20) for rank in range(len(words))))

    def phrase(length: int) -> str:
        return " ".join(rng.choices(words, cum_weights=weights, k=length))

    return phrase


def scale(root: Path, times: int) -> Path:
    """A repository of valid records. Run `init` on it next."""
    rng = random.Random(times)
    phrase = phrase_maker(rng)
    areas = 10 * times
    files: dict[str, str | bytes] = {"CLAUDE.md": "# Shop\n", "lint/scarlog.yaml": "version: 1\n"}
    for area, number in itertools.product(range(areas), range(100)):
        files[f"src/area{area}/m{number}.py"] = "def run():\n    return 1\n"
        files[f"tests/area{area}/test_m{number}.py"] = "def test_run():\n    assert run() == 1\n"
    mechanisms = [phrase(3).replace(" ", "-") for _ in range(40 * times)]
    ids = [f"2026-{n % 12 + 1:02}-{n % 28 + 1:02}-{phrase(1)}-d{n}" for n in range(546 * times)]
    for name in ids:
        area, number = rng.randrange(areas), rng.randrange(100)
        files[f"defects/{name}.yaml"] = yaml_fields(
            {
                "title": phrase(7),
                "found_by": "code review",
                "where": f"src/area{area}/m{number}.py:2",
                "mechanism": rng.choice(mechanisms),
                "blast_radius": f"{rng.randint(1, 30)} of 36 {phrase(6)}",
                "cause": phrase(45),
                "fix": phrase(35),
                "pinned_by": f"tests/area{area}/test_m{number}.py::test_run",
            }
        )
    for area in range(areas):
        text = f'title: Area {area}\npaths: ["src/area{area}/**"]\nrules:\n'
        for number in range(50):
            text += (
                f"  - id: rule-{area}-{number}\n"
                f"    never: {phrase(6)}\n"
                f"    always: {phrase(6)}\n"
                f"    because: {phrase(9)}\n"
                f"    defects: [{rng.choice(ids)}]\n"
                f"    tags: [{phrase(1)}]\n"
            )
        files[f"rules/area{area}.yaml"] = text
    write(root, files)
    return commit_all(root)


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--times", type=int, default=1)
    options = parser.parse_args()
    print(scale(options.out, options.times))
