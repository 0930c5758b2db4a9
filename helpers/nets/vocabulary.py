"""From text to the numbers that a network reads."""

from collections import Counter
from collections.abc import Iterable

import torch
from torch import Tensor

PADDING, UNKNOWN = 0, 1


class Vocabulary:
    """Numbers for known tokens, from 2. 0 is padding and 1 is unknown."""

    def __init__(self, tokens: Iterable[str]) -> None:
        self.tokens = ["", "\N{REPLACEMENT CHARACTER}", *tokens]
        self.numbers = {t: k for k, t in enumerate(self.tokens) if k > UNKNOWN}

    @classmethod
    def commonest(cls, tokens: Iterable[str], size: int) -> "Vocabulary":
        """Up to `size` of the tokens, leaving out any that occur once."""
        counts = Counter(tokens).most_common(size)
        return cls(token for token, count in counts if count > 1)

    def __len__(self) -> int:
        return len(self.tokens)

    def encode(self, tokens: Iterable[str]) -> Tensor:
        numbers = [self.numbers.get(token, UNKNOWN) for token in tokens]
        return torch.tensor(numbers, dtype=torch.long)
