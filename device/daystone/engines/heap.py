"""Giving freed memory back. Each model's threads otherwise keep their own peak for good."""

import ctypes


def trim() -> None:
    if glibc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        glibc_trim(0)
