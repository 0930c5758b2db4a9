"""The model of english.py again, from PyTorch's default biases."""

from functools import partial

from . import english, store

study = partial(english.study, span=0)

if __name__ == "__main__":
    store("english_default", study)
