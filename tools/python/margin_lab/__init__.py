"""Exact ordinal SVMs, live in a notebook."""

from ._widget import MarginLab

__all__ = ["MarginLab"]
