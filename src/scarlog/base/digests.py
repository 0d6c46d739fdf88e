"""Hashes of text that are stored, and so must never change."""

import hashlib


def digest(*parts: str) -> str:
    data = "\0".join(parts).encode("utf-8", "surrogatepass")
    return hashlib.sha256(data).hexdigest()[:32]


def short_digest(text: str, size: int) -> str:
    """For the local state. `size` is in bytes."""
    return hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=size).hexdigest()
