"""Import all that Daystone uses. That proves it loads, and compiles it while the system can be written to."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec

import daystone

LOADED_LATER = """
    ctranslate2 faster_whisper faster_whisper.vad gpiozero holidays llama_cpp onnxruntime piper pypinyin
    safetensors sentencepiece simplemma tokenizers xkcdpass.xkcd_password zxcvbn
"""

for module in pkgutil.walk_packages(daystone.__path__, "daystone."):
    if not module.name.endswith("__main__"):
        import_module(module.name)
for name in LOADED_LATER.split():
    import_module(name)
if find_spec("lgpio"):
    import_module("lgpio")
