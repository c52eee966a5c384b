"""The workings of `LlamaModel`. Only the child process imports llama.cpp."""
