"""`check --semantic` and its embedder, with the real model where it can be had."""

import json
import sys

import pytest

from scarlog.semantic.embedder import Embedder
from scarlog.semantic.vector_store import VectorStore
from tests.lint.test_one_home import homes
from tests.support.scratch import shared_data
from tests.support.semantic import model_environment, run_without

PARAPHRASES = {
    "CLAUDE.md": "- Never store money as a float, always store integer cents.\n",
    "src/CLAUDE.md": "- Never keep currency amounts in floating point, always use whole cents.\n",
}


@pytest.fixture(scope="session")
def hub(tmp_path_factory, cleared_environment):
    return model_environment(tmp_path_factory.getbasetemp())


@pytest.fixture
def embedder(hub, monkeypatch, tmp_path):
    for name, value in hub.items():
        monkeypatch.setenv(name, value)
    return Embedder(str(tmp_path))


def test_it_finds_a_paraphrase_that_words_alone_miss(repo, hub):
    repo.write(PARAPHRASES).env = hub
    assert homes(repo) == []
    assert homes(repo, "--semantic") == ["similar-rule W src/CLAUDE.md:1 CLAUDE.md:1"]
    assert homes(repo) == []


def test_close_vectors_do_not_override_the_words(repo, hub):
    repo.env = hub
    repo.write({"CLAUDE.md": "- Run `make lint` first.\n- Run `make test` first.\n"})
    repo.append("CLAUDE.md", "- 禁止记录密码\n- 禁止访问网络\n")
    repo.append("CLAUDE.md", "- Always squash commits.\n- Never squash commits.\n")
    assert homes(repo, "--semantic") == ["conflicting-rules E CLAUDE.md:6 CLAUDE.md:5"]


def test_a_model_on_disk_needs_no_hub_client(repo, hub):
    repo.write(PARAPHRASES)
    done = run_without(repo, ["huggingface_hub"], "check", "--semantic", env=hub)
    assert "similar-rule" in done.stdout


def test_no_statements_at_all(empty, hub):
    assert empty.found("--semantic", env=hub) == []


def test_without_the_extra_only_the_flag_fails_and_says_how_to_install(repo):
    extra = ["numpy", "onnxruntime", "tokenizers", "huggingface_hub"]
    run_without(repo.write(PARAPHRASES), extra, "check")
    said = run_without(repo, extra, "check", "--semantic", code=2).stderr
    assert "scarlog[semantic]" in said
    assert "pip install '.[semantic]'" in said
    assert "install scarlog[" not in said.replace("'", "")


def test_a_model_that_cannot_be_had_or_read(repo, tmp_path):
    pytest.importorskip("onnxruntime")

    def failure(**env):
        return repo.write(PARAPHRASES).scarlog("check", "--semantic", env=env, code=2).stderr

    assert "could not download" in failure(HF_HUB_OFFLINE="1")
    assert "which holds no model" in failure(SCARLOG_MODEL=str(tmp_path))
    for name in "model.onnx", "tokenizer.json":
        (tmp_path / name).write_text("damaged")
    assert "cannot use the model" in failure(SCARLOG_MODEL=str(tmp_path))


def test_a_vector_depends_on_its_text_alone(embedder):
    texts = [
        "the disk is full",
        "no space left on device",
        "word " * 5000,
        "",
        "\udc80",
        "the disk is full",
    ]
    vectors = embedder.vectors(texts)
    assert vectors.shape == (6, 384)
    assert all(
        (embedder.vector(text) == row).all() for text, row in zip(texts, vectors, strict=True)
    )
    assert (vectors * vectors).sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2


def test_known_texts_need_no_model_and_a_damaged_store_is_rebuilt(embedder, tmp_path, monkeypatch):
    (tmp_path / "vectors.sqlite").write_text("not a database" * 100)
    first = embedder.vectors(["one", "two"])
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    del embedder._model
    assert (embedder.vectors(["two", "one"]) == first[::-1]).all()


def test_the_store_drops_its_oldest_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("scarlog.semantic.vector_store.MAX_ROWS", 2)
    store = VectorStore(str(tmp_path / "new" / "vectors"))
    store.save({"a": b"1", "b": b"2", "c": b"3"})
    assert store.load(["a", "b", "c"]) == {"b": b"2", "c": b"3"}


def test_the_vector_index_finds_planted_pairs():
    numpy = pytest.importorskip("numpy")
    from scarlog.semantic.neighbours import close_pairs

    random = numpy.random.default_rng(0)
    base = random.normal(size=(1500, 384))
    vectors = numpy.vstack([base, base + 0.6 * random.normal(size=base.shape)]).astype("float32")
    found = close_pairs(vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True), 0.8, 12)
    assert found <= {(n, n + 1500) for n in range(1500)}
    assert len(found) > 1480


@pytest.mark.parametrize(
    ("flags", "least_recall"), [((), 0.4), (("--semantic",), 0.55)], ids=["words", "semantic"]
)
def test_precision_and_recall_on_labelled_pairs(repo, request, flags, least_recall):
    lines = (shared_data("instructions") / "pairs.jsonl").read_text("utf-8").splitlines()
    pairs = [json.loads(line) for line in lines]
    texts = {pair["a"] for pair in pairs} | {pair["b"] for pair in pairs}
    line_of = {text: line for line, text in enumerate(sorted(texts), 1)}
    repo.write({"CLAUDE.md": "".join(f"- {text}\n" for text in line_of)})
    repo.env = request.getfixturevalue("hub") if flags else {}
    named = [set(finding.split()[2:]) for finding in homes(repo, *flags)]
    flagged = []
    for pair in pairs:
        both = {f"CLAUDE.md:{line_of[pair[side]]}" for side in "ab"}
        if any(both <= places for places in named):
            flagged.append(pair)
    right = sum(pair["label"] != "different" for pair in flagged)
    assert right / len(flagged) >= 0.9
    assert right / sum(pair["label"] != "different" for pair in pairs) >= least_recall
