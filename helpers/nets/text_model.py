"""One network for every task on text."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from ..validation import require_one_of
from .vocabulary import PADDING, UNKNOWN, Vocabulary


class TextModel(nn.Module):
    """An embedding, an LSTM and a linear read-out that scores `labels`.

    `readout` is "every" step, the "last" real one, or the "mean" of the real
    ones. In training, `dropout` acts before and after the LSTM, and `hide` is
    the chance that a token is replaced by the unknown one.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        labels: Sequence[str],
        width: int,
        units: int,
        readout: str = "every",
        bidirectional: bool = False,
        dropout: float = 0.0,
        hide: float = 0.0,
    ) -> None:
        super().__init__()
        require_one_of("readout", readout, ("every", "last", "mean"))
        if bidirectional and readout == "last":
            raise ValueError('two directions need readout "every" or "mean"')
        self.vocabulary, self.labels = vocabulary, list(labels)
        self.readout, self.hide = readout, hide
        self.embed = nn.Embedding(len(vocabulary), width)
        nn.init.normal_(self.embed.weight, std=0.1)
        self.layer = nn.LSTM(
            width, units, batch_first=True, bidirectional=bidirectional
        )
        self.drop = nn.Dropout(dropout)
        self.head = nn.Linear(units * (1 + bidirectional), len(labels))

    def forward(self, tokens: Tensor) -> Tensor:
        """tokens (batch, time), or (batch, time, k) for k to add at a step."""
        tokens = tokens.view(*tokens.shape[:2], -1)
        lengths = (tokens[..., 0] != PADDING).sum(dim=1)
        if self.training and self.hide:
            hidden = torch.rand(tokens.shape, device=tokens.device) < self.hide
            tokens = tokens.masked_fill(hidden, UNKNOWN)
        x = self.drop(self.embed(tokens).sum(dim=2))
        quick = self.training and not self.layer.bidirectional
        h = self.layer(x)[0] if quick else self.read(x, lengths)
        scores = self.head(self.drop(h))
        if self.readout == "last":
            return scores[range(len(x)), lengths - 1]
        if self.readout == "mean":
            real = torch.arange(x.shape[1], device=x.device) < lengths[:, None]
            return (scores * real[..., None]).sum(dim=1) / lengths[:, None]
        return scores

    def read(self, x: Tensor, lengths: Tensor) -> Tensor:
        """The LSTM's output, which padding is not allowed to affect."""
        time = x.shape[1]
        if (lengths == time).all():
            return self.layer(x)[0]
        packed = pack_padded_sequence(
            x, lengths.cpu(), batch_first=True, enforce_sorted=False
        )
        h = self.layer(packed)[0]
        return pad_packed_sequence(h, batch_first=True, total_length=time)[0]
