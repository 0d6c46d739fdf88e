"""Sentence vectors. Only this package uses numpy and onnxruntime."""
