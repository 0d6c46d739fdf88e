"""Where the embedding model is: a folder that the user names, or Hugging Face's cache, which is filled once."""

import os
from importlib.util import find_spec
from typing import NamedTuple

from scarlog.base.errors import ScarlogError

MODEL = "Xenova/all-MiniLM-L6-v2"
_REVISION = (
    "751bff37182d3f1213fa05d7196b954e230abad9"  # the thresholds were chosen with these weights
)
FOLDER_VARIABLE = "SCARLOG_MODEL"
_WEIGHTS, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_WEIGHT_NAMES = ("model_quantized.onnx", "model_int8.onnx", "model.onnx")
OWN_FOLDER = f"set {FOLDER_VARIABLE} to a folder that holds {_TOKENIZER} and {_WEIGHTS} of {MODEL}"


class ModelFiles(NamedTuple):
    weights: str
    tokenizer: str

    @property
    def stamp(self) -> str:
        """Changes when the model does."""
        return " ".join(
            f"{os.path.realpath(p)} {os.path.getsize(p)} {os.path.getmtime(p)}" for p in self
        )


def require(*modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise ScarlogError(
            f"`--semantic` needs the extra `scarlog[semantic]`, and {missing[0]} is not installed",
            "install scarlog again from the same source with that extra (in a clone: `pip install '.[semantic]'`), "
            "or add its packages to scarlog's environment: `pip install huggingface-hub numpy onnxruntime tokenizers`",
        )


def find_model() -> ModelFiles:
    """Uses the network only when no folder is named and the model is not on disk yet."""
    if folder := os.environ.get(FOLDER_VARIABLE):
        if files := _in_folder(os.path.expanduser(folder)):
            return files
        raise ScarlogError(
            f"{FOLDER_VARIABLE} names {folder}, which holds no model", f"{OWN_FOLDER}, or unset it"
        )
    return _downloaded() or _download()


def _in_folder(folder: str) -> ModelFiles | None:
    tokenizer = os.path.join(folder, _TOKENIZER)
    choices = (
        os.path.join(folder, inner, name) for name in _WEIGHT_NAMES for inner in ("onnx", "")
    )
    weights = next(filter(os.path.isfile, choices), None)
    return ModelFiles(weights, tokenizer) if weights and os.path.isfile(tokenizer) else None


def _downloaded() -> ModelFiles | None:
    """Reads the cache's documented layout, since importing huggingface_hub takes longer than a search."""
    home = os.environ.get("HF_HOME") or os.path.join(
        os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface"
    )
    hub = os.environ.get("HF_HUB_CACHE") or os.path.join(home, "hub")
    folder = os.path.join(os.path.expanduser(hub), "models--" + MODEL.replace("/", "--"))
    snapshot = os.path.join(folder, "snapshots", _REVISION)
    files = ModelFiles(os.path.join(snapshot, _WEIGHTS), os.path.join(snapshot, _TOKENIZER))
    return files if all(map(os.path.isfile, files)) else None


def _download() -> ModelFiles:
    require("huggingface_hub")
    from huggingface_hub import hf_hub_download

    try:
        return ModelFiles(
            *(hf_hub_download(MODEL, name, revision=_REVISION) for name in (_WEIGHTS, _TOKENIZER))
        )
    except (
        Exception
    ) as error:  # the HTTP client, and so the types of its errors, differ between versions
        cause = str(error).strip().partition("\n")[0]
        raise ScarlogError(
            f"could not download {MODEL}: {cause}", f"try again with a network, or {OWN_FOLDER}"
        ) from None
