"""Build a large git repository to measure scarlog on: N x (546 defects, 500 rules, 2,000 code files).

python bench/fixtures.py OUT [--times N]
"""

import argparse
import itertools
import json
import os
import random
import subprocess
from pathlib import Path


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


def scale(root: Path, times: int) -> Path:
    """Valid records in made-up words whose frequencies fall off as in prose. Run `init` on it next."""
    rng = random.Random(times)
    syllables = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
    words = ["".join(rng.choices(syllables, k=3)) for _ in range(6000)]
    weights = list(itertools.accumulate(1 / (rank + 20) for rank in range(len(words))))

    def phrase(length: int) -> str:
        return " ".join(rng.choices(words, cum_weights=weights, k=length))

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
        rules = "".join(
            f"  - id: rule-{area}-{number}\n    never: {phrase(6)}\n    always: {phrase(6)}\n"
            f"    because: {phrase(9)}\n    defects: [{rng.choice(ids)}]\n    tags: [{phrase(1)}]\n"
            for number in range(50)
        )
        files[f"rules/area{area}.yaml"] = (
            f'title: Area {area}\npaths: ["src/area{area}/**"]\nrules:\n{rules}'
        )
    write(root, files)
    return commit_all(root)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("--times", type=int, default=1)
    options = parser.parse_args()
    print(scale(options.out, options.times))
