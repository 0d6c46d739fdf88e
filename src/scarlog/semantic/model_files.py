"""Finding the embedding model: in a folder that the user names, or in Hugging Face's cache."""

import os
from importlib.util import find_spec
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.text import first_line

MODEL = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # the thresholds were chosen for this one
_FOLDER_VARIABLE = "SCARLOG_MODEL"
_WEIGHTS = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
_WEIGHT_NAMES = ("model_quantized.onnx", "model_int8.onnx", "model.onnx")
OWN_FOLDER_REMEDY = (
    f"set {_FOLDER_VARIABLE} to a folder that holds {_TOKENIZER} and {_WEIGHTS} of {MODEL}"
)
_INSTALL_REMEDY = (
    "install scarlog again from the same source with that extra "
    "(in a clone: `pip install '.[semantic]'`), or add its packages to scarlog's environment: "
    "`pip install huggingface-hub numpy onnxruntime tokenizers`"
)


class ModelFiles(NamedTuple):
    weights: str
    tokenizer: str

    @property
    def stamp(self) -> str:
        """Changes when the model does."""
        parts = [
            f"{os.path.realpath(path)} {os.path.getsize(path)} {os.path.getmtime(path)}"
            for path in self
        ]
        return " ".join(parts)

    def exist(self) -> bool:
        return os.path.isfile(self.weights) and os.path.isfile(self.tokenizer)


def require_modules(*names: str) -> None:
    for name in names:
        if find_spec(name) is None:
            raise ScarlogError(
                f"`--semantic` needs the extra `scarlog[semantic]`, and {name} is not installed",
                _INSTALL_REMEDY,
            )


def find_model() -> ModelFiles:
    """Uses the network only when no folder is named and the model is not on disk yet."""
    if folder := os.environ.get(_FOLDER_VARIABLE):
        return _in_named_folder(folder)
    cached = _in_hub_cache()
    if cached.exist():
        return cached
    return _download()


def _in_named_folder(typed: str) -> ModelFiles:
    folder = os.path.expanduser(typed)
    tokenizer = os.path.join(folder, _TOKENIZER)
    for name in _WEIGHT_NAMES:
        for sub_folder in ("onnx", ""):
            files = ModelFiles(os.path.join(folder, sub_folder, name), tokenizer)
            if files.exist():
                return files
    raise ScarlogError(
        f"{_FOLDER_VARIABLE} names {typed}, which holds no model",
        f"{OWN_FOLDER_REMEDY}, or unset it",
    )


def _in_hub_cache() -> ModelFiles:
    """By the cache's documented layout: importing huggingface_hub takes longer than a search."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    home = os.environ.get("HF_HOME") or os.path.join(user_cache, "huggingface")
    hub = os.environ.get("HF_HUB_CACHE") or os.path.join(home, "hub")
    folder = os.path.join(os.path.expanduser(hub), "models--" + MODEL.replace("/", "--"))
    snapshot = os.path.join(folder, "snapshots", _REVISION)
    return ModelFiles(os.path.join(snapshot, _WEIGHTS), os.path.join(snapshot, _TOKENIZER))


def _download() -> ModelFiles:
    require_modules("huggingface_hub")
    from huggingface_hub import hf_hub_download

    try:
        return ModelFiles(
            weights=hf_hub_download(MODEL, _WEIGHTS, revision=_REVISION),
            tokenizer=hf_hub_download(MODEL, _TOKENIZER, revision=_REVISION),
        )
    except Exception as error:  # the hub's HTTP client, and so its errors, differ between versions
        raise ScarlogError(
            f"could not download {MODEL}: {first_line(str(error).strip())}",
            f"try again with a network, or {OWN_FOLDER_REMEDY}",
        ) from None
