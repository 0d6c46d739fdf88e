"""Running scarlog with the embedding model, or without the modules of the `semantic` extra."""

import os
import subprocess
import sys
from functools import cache
from importlib.util import find_spec

import pytest

from scarlog.semantic.model_files import MODEL
from tests.support.scratch import OUTER_ENVIRONMENT, network_environment


@cache
def model_environment(session_folder):
    """Variables that lead to the model: SCARLOG_MODEL, or else a cache that scarlog has filled.

    It skips only where the extra or the model is absent. Any other failure is ours.
    """
    for module in ("huggingface_hub", "numpy", "onnxruntime", "tokenizers"):
        if find_spec(module) is None:
            pytest.skip("the `semantic` extra is not installed")
    if folder := OUTER_ENVIRONMENT.get("SCARLOG_MODEL"):
        return {"SCARLOG_MODEL": folder}
    hub = {"HF_HOME": str(session_folder / "hub")}
    env = os.environ | network_environment() | hub
    env.pop("HF_HUB_CACHE", None)
    probe = f"import huggingface_hub; huggingface_hub.hf_hub_download({MODEL!r}, 'tokenizer.json')"
    fill = "from scarlog.semantic.model_files import find_model; find_model()"
    filled = subprocess.run([sys.executable, "-c", fill], env=env, capture_output=True, text=True)
    if filled.returncode:
        # The probe runs none of our code, so it tells an absent model from a fault of ours.
        if subprocess.run([sys.executable, "-c", probe], env=env, capture_output=True).returncode:
            pytest.skip(f"{MODEL} cannot be downloaded")
        pytest.fail(filled.stderr)
    return hub


def run_without(repo, modules, *args, **options):
    """Run scarlog where these modules cannot be imported."""
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({modules!r})); "
        "from scarlog.cli.main import main; main()"
    )
    return repo.run(sys.executable, "-c", code, *args, **options)
