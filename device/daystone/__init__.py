"""Daystone: a private voice diary."""

import os

# onnxruntime reads its switch on import, so it is set here, before any module of ours can import it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_OFFLINE"] = "1"
# pypinyin would otherwise keep its dictionaries twice.
os.environ["PYPINYIN_NO_DICT_COPY"] = "1"
