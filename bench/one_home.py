"""What comparing rules adds to `scarlog check`.

    python -m bench.one_home [RULES...]

Each size gets a scratch repository of rules in made-up words.
"""

import random
import sys
from collections import defaultdict
from statistics import median

from bench.fixtures import phrase_maker, write
from bench.timing import EMPTY_PYTHON, scratch_home, timed

ROUNDS = 9
RULES_IN_AREA = 50
CHECK = ["scarlog", "check"]
ON = "version: 1\n"
OFF = ON + 'checks: {duplicate-rule: "off", similar-rule: "off", conflicting-rules: "off"}\n'


def build(root, rules):
    phrase = phrase_maker(random.Random(rules))
    files = {"lint/scarlog.yaml": ON}
    for area in range(rules // RULES_IN_AREA):
        text = f'paths: ["src/area{area}.py"]\nrules:\n'
        for number in range(RULES_IN_AREA):
            text += f"  - id: rule-{area}-{number}\n"
            for field in "never", "always", "because", "case":
                text += f"    {field}: {phrase(6)}\n"
        files[f"rules/area{area}.yaml"] = text
        files[f"src/area{area}.py"] = ""
    write(root, files)
    for command in ["git", "init", "-q"], ["scarlog", "render"], CHECK:
        timed(command, root)


def measure(root):
    samples = defaultdict(list)

    def sample(name, command):
        seconds, _ = timed(command, root)
        samples[name].append(seconds)

    for _ in range(ROUNDS):
        sample("python -c pass", EMPTY_PYTHON)
        write(root, {"lint/scarlog.yaml": OFF})
        sample("checks off", CHECK)
        write(root, {"lint/scarlog.yaml": ON})
        sample("cached", CHECK)
        (root / ".git/scarlog/cache/comparison").unlink()
        sample("compared anew", CHECK)
    return [f"{name} {median(values) * 1000:.0f} ms" for name, values in samples.items()]


if __name__ == "__main__":
    for size in sys.argv[1:] or ["500", "5000", "20000"]:
        with scratch_home() as home:
            build(home / "project", int(size))
            print(f"{size} rules:", ", ".join(measure(home / "project")))
