"""Sentence vectors from a small local model. They have length 1, so a dot product is a cosine."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError
from scarlog.base.system_text import storable
from scarlog.semantic.model_files import OWN_FOLDER, find_model, require
from scarlog.semantic.vector_store import VectorStore

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    Vectors = NDArray[numpy.float32]

MAX_TOKENS = 256  # what the model was tuned for; the rest of a text is not read
_SAVE_EVERY = 500  # texts, so that an interrupted first run is not lost


class Embedder:
    """Raises ScarlogError if the extra or the model cannot be had. The model is loaded only when a text is new."""

    def __init__(self, cache_folder: str) -> None:
        require("numpy", "onnxruntime", "tokenizers")
        self._files = find_model()
        self._store = VectorStore(os.path.join(cache_folder, "vectors.sqlite"))
        self.stamp = digest(
            self._files.stamp, str(MAX_TOKENS)
        )  # changes whenever the vectors would

    def vectors(self, texts: Sequence[str]) -> "Vectors":
        """One row for each text, cached by content."""
        import numpy

        keys = [digest(self.stamp, text) for text in texts]
        known = self._store.load(keys)
        missing = list(
            {key: text for key, text in zip(keys, texts, strict=True) if key not in known}.items()
        )
        for start in range(0, len(missing), _SAVE_EVERY):
            fresh = self._embed_all(dict(missing[start : start + _SAVE_EVERY]))
            self._store.save(fresh)
            known.update(fresh)
        flat = numpy.frombuffer(b"".join(known[key] for key in keys), numpy.float32)
        return flat.reshape(len(keys), -1 if keys else 0)

    def vector(self, text: str) -> "Vectors":
        """The vector of one text, such as a query, which is not stored."""
        import numpy

        tokenizer, session = self._model
        ids = numpy.array([tokenizer.encode(storable(text[: MAX_TOKENS * 40])).ids], "int64")
        given = {
            "input_ids": ids,
            "attention_mask": numpy.ones_like(ids),
            "token_type_ids": numpy.zeros_like(ids),
        }
        try:
            output = session.run(
                None, {wanted.name: given[wanted.name] for wanted in session.get_inputs()}
            )[0]
        except Exception as error:  # onnxruntime's errors have no common base
            raise self._unusable(error) from None
        mean = output.reshape(-1, output.shape[-1]).mean(axis=0)
        return numpy.asarray(mean / (numpy.linalg.norm(mean) or 1), numpy.float32)

    def _embed_all(self, texts: dict[str, str]) -> dict[str, bytes]:
        from concurrent.futures import ThreadPoolExecutor

        _ = self._model
        # Never in batches: an int8 model scales a batch as a whole, so a vector would depend on its neighbours.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            return dict(
                zip(
                    texts,
                    (row.tobytes() for row in pool.map(self.vector, texts.values())),
                    strict=True,
                )
            )

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        try:
            import onnxruntime

            tokenizer = _tokenizer(self._files.tokenizer)
            onnxruntime.disable_telemetry_events()
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads, options.log_severity_level = 1, 4
            return tokenizer, onnxruntime.InferenceSession(
                self._files.weights, options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # both libraries raise bare exceptions for a damaged file
            raise self._unusable(error) from None

    def _unusable(self, error: Exception) -> ScarlogError:
        folder, cause = os.path.dirname(self._files.tokenizer), str(error).partition("\n")[0]
        return ScarlogError(
            f"cannot use the model in {folder}: {cause}", f"download it again, or {OWN_FOLDER}"
        )


def _tokenizer(path: str) -> Any:
    import tokenizers

    tokenizer = tokenizers.Tokenizer.from_file(path)
    tokenizer.padding = None
    tokenizer.truncation = tokenizers.Truncation(MAX_TOKENS)
    return tokenizer.compile()
