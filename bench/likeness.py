"""Fit the weights of `lint/compare/likeness.py` to labelled pairs of statements.

    python -m bench.likeness PAIRS.jsonl ...

Each line of a file has `a`, `b` and a `label`: same, conflict or different. It needs the extra
`semantic`.
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy

from scarlog.lint.compare.likeness import different_names, signs_of_likeness
from scarlog.lint.compare.reading import read, without_markdown
from scarlog.lint.compare.verdict import may_be_rewordings
from scarlog.semantic.embedder import Embedder

RIDGE = 0.05
STEPS = 30  # of Newton's method


def examples(pairs, embedder):
    """The signs and the label of each pair that gets as far as being scored."""
    for pair in pairs:
        a, b = (read(pair[side]).whole for side in "ab")
        if pair["label"] != "conflict" and may_be_rewordings(a, b) and not different_names(a, b):
            one, other = embedder.vectors([without_markdown(pair[side]) for side in "ab"])
            yield signs_of_likeness(a, b, float(one @ other)), pair["label"] == "same"


def fit(signs, labels):
    weights = numpy.zeros(signs.shape[1])
    for _ in range(STEPS):
        chances = 1 / (1 + numpy.exp(-signs @ weights))
        slope = signs.T @ (chances - labels) + RIDGE * weights
        curve = (signs.T * (chances * (1 - chances))) @ signs + RIDGE * numpy.eye(len(weights))
        weights -= numpy.linalg.solve(curve, slope)
    return tuple(round(float(weight), 1) for weight in weights)


def main():
    lines = [line for path in sys.argv[1:] for line in Path(path).read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as cache:
        signs, labels = zip(*examples(map(json.loads, lines), Embedder(cache)), strict=True)
    signs, labels = numpy.array(signs, float), numpy.array(labels, float)
    print("_WEIGHTS =", (*fit(signs[:, :-1], labels), 0))
    print("_WEIGHTS_WITH_COSINE =", fit(signs, labels))


if __name__ == "__main__":
    main()
