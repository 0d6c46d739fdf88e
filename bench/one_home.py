"""What comparing rules adds to `scarlog check`: python bench/one_home.py [RULES...]

Each size gets a scratch repository of rules in made-up words, whose frequencies fall off as in prose.
"""

import itertools
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCARLOG = str(Path(sys.executable).with_name("scarlog"))
ROUNDS = 9
ON = "version: 1\n"
OFF = ON + 'checks: {duplicate-rule: "off", similar-rule: "off", conflicting-rules: "off"}\n'


def build(root: Path, rules: int) -> None:
    rng = random.Random(rules)
    words = [
        "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3))
        for _ in range(6000)
    ]
    weights = list(itertools.accumulate(1 / (rank + 20) for rank in range(len(words))))
    for folder in "rules", "lint", "src":
        (root / folder).mkdir()
    for area in range(rules // 50):
        text = f'paths: ["src/area{area}.py"]\nrules:\n'
        for number in range(50):
            text += f"  - id: rule-{area}-{number}\n"
            for field in "never", "always", "because", "case":
                text += f"    {field}: {' '.join(rng.choices(words, cum_weights=weights, k=6))}\n"
        (root / f"rules/area{area}.yaml").write_text(text)
        (root / f"src/area{area}.py").touch()
    (root / "lint/scarlog.yaml").write_text(ON)
    for command in ["git", "init", "-q"], [SCARLOG, "render"], [SCARLOG, "check"]:
        subprocess.run(command, cwd=root, check=True, stdout=subprocess.DEVNULL)


def milliseconds(root: Path, *command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=root, check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


def measure(root: Path) -> dict[str, float]:
    times: dict[str, list[float]] = {
        "python -c pass": [],
        "checks off": [],
        "cached": [],
        "compared anew": [],
    }
    for _ in range(ROUNDS):
        times["python -c pass"].append(milliseconds(root, sys.executable, "-c", "pass"))
        (root / "lint/scarlog.yaml").write_text(OFF)
        times["checks off"].append(milliseconds(root, SCARLOG, "check"))
        (root / "lint/scarlog.yaml").write_text(ON)
        times["cached"].append(milliseconds(root, SCARLOG, "check"))
        (root / ".git/scarlog/cache/comparison").unlink()
        times["compared anew"].append(milliseconds(root, SCARLOG, "check"))
    return {name: statistics.median(values) for name, values in times.items()}


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ["500", "5000", "20000"]):
        with tempfile.TemporaryDirectory() as folder:
            build(Path(folder), size)
            print(
                f"{size} rules:",
                ", ".join(f"{name} {ms:.0f} ms" for name, ms in measure(Path(folder)).items()),
            )
