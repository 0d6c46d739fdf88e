"""Sentence vectors from a small local model. They have length 1, so a dot product is a cosine."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError
from scarlog.base.system_text import storable
from scarlog.base.text import first_line
from scarlog.semantic.model_files import OWN_FOLDER_REMEDY, find_model, require_modules
from scarlog.semantic.vector_store import VectorStore

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    Vectors = NDArray[numpy.float32]

_MAX_TOKENS = 256  # what the model was tuned for; the rest of a text is not read
_MAX_CHARACTERS = 40 * _MAX_TOKENS  # the tokenizer is not given more
_SAVE_EVERY = 500  # texts, so that an interrupted first run is not lost
_MAX_THREADS = 8
_LOG_FATAL_ONLY = 4  # one of onnxruntime's severity levels


class Embedder:
    """Raises ScarlogError if the extra or the model cannot be had.

    The model is loaded only when a text is new. `stamp` changes whenever the vectors would.
    """

    def __init__(self, cache_folder: str) -> None:
        require_modules("numpy", "onnxruntime", "tokenizers")
        self._files = find_model()
        self._store = VectorStore(os.path.join(cache_folder, "vectors.sqlite"))
        self.stamp = digest(self._files.stamp, str(_MAX_TOKENS))

    def vectors(self, texts: Sequence[str]) -> "Vectors":
        """One row for each text, cached by content."""
        import numpy

        keys = [digest(self.stamp, text) for text in texts]
        text_of_key = dict(zip(keys, texts, strict=True))
        known = self._store.load(keys)
        missing = [key for key in text_of_key if key not in known]
        for start in range(0, len(missing), _SAVE_EVERY):
            batch = missing[start : start + _SAVE_EVERY]
            embedded = self._embed_all([text_of_key[key] for key in batch])
            new = dict(zip(batch, embedded, strict=True))
            self._store.save(new)
            known.update(new)
        flat = numpy.frombuffer(b"".join(known[key] for key in keys), numpy.float32)
        if not keys:  # numpy cannot work out the width of an empty matrix
            return flat.reshape(0, 0)
        return flat.reshape(len(keys), -1)

    def cosines_among(self, texts: list[str]) -> list[list[float]]:
        vectors = self.vectors(texts)
        rows: list[list[float]] = (vectors @ vectors.T).tolist()
        return rows

    def vector(self, text: str) -> "Vectors":
        """The vector of one text, such as a query, which is not stored."""
        import numpy

        tokenizer, session = self._model
        tokens = tokenizer.encode(storable(text[:_MAX_CHARACTERS]))
        ids = numpy.array([tokens.ids], "int64")
        available = {
            "input_ids": ids,
            "attention_mask": numpy.ones_like(ids),
            "token_type_ids": numpy.zeros_like(ids),
        }
        try:
            inputs = {wanted.name: available[wanted.name] for wanted in session.get_inputs()}
            token_vectors = session.run(None, inputs)[0]
        except Exception as error:  # onnxruntime's errors have no common base
            raise self._unusable(error) from None
        mean = token_vectors.reshape(-1, token_vectors.shape[-1]).mean(axis=0)
        length = numpy.linalg.norm(mean) or 1
        return numpy.asarray(mean / length, numpy.float32)

    def _embed_all(self, texts: list[str]) -> list[bytes]:
        """One text at a time: an int8 model scales a batch as a whole, which alters each vector."""
        from concurrent.futures import ThreadPoolExecutor

        _ = self._model  # loaded once, before the threads need it
        threads = min(os.cpu_count() or 1, _MAX_THREADS)
        with ThreadPoolExecutor(threads) as pool:
            return [vector.tobytes() for vector in pool.map(self.vector, texts)]

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        """The tokenizer and the inference session."""
        try:
            import onnxruntime

            tokenizer = _tokenizer(self._files.tokenizer)
            onnxruntime.disable_telemetry_events()
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1
            options.log_severity_level = _LOG_FATAL_ONLY
            providers = ["CPUExecutionProvider"]
            return tokenizer, onnxruntime.InferenceSession(self._files.weights, options, providers)
        except Exception as error:  # both libraries raise bare exceptions for a damaged file
            raise self._unusable(error) from None

    def _unusable(self, error: Exception) -> ScarlogError:
        folder = os.path.dirname(self._files.tokenizer)
        return ScarlogError(
            f"cannot use the model in {folder}: {first_line(str(error))}",
            f"download it again, or {OWN_FOLDER_REMEDY}",
        )


def cosines(query: "Vectors", stored: Iterable[bytes]) -> list[float]:
    """How close the query is to each of some vectors, which are given as their bytes."""
    import numpy

    matrix = numpy.frombuffer(b"".join(stored), numpy.float32).reshape(-1, len(query))
    # Not `matrix @ query`, which would wake a thread pool.
    products: list[float] = numpy.einsum("ij,j->i", matrix, query).tolist()
    return products


def _tokenizer(path: str) -> Any:
    import tokenizers

    tokenizer = tokenizers.Tokenizer.from_file(path)
    tokenizer.padding = None
    tokenizer.truncation = tokenizers.Truncation(_MAX_TOKENS)
    return tokenizer.compile()
