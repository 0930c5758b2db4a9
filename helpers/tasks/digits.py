"""How the digit classifiers are trained, in the book and in its study."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..nets.initialization import init_forget_bias
from ..progress import progress
from ..validation import require_count, require_shape
from .supervised import random_batch


def distort(x: Tensor) -> Tensor:
    """Shift, turn and stretch each image of (batch, rows, columns) a bit."""
    require_shape("x", x.shape, batch=None, rows=None, columns=None)
    noise = torch.empty(len(x), 2, 3).uniform_(-0.12, 0.12)
    affine = (torch.eye(2, 3) + noise).to(x)
    images = x[:, None]  # one colour channel
    grid = F.affine_grid(affine, list(images.shape), align_corners=False)
    return F.grid_sample(images, grid, align_corners=False)[:, 0]


def fit_digits(model: nn.Module, x: Tensor, y: Tensor, steps: int) -> None:
    """Train a new LSTM or GRU classifier on images x with labels y."""
    require_count("steps", steps)
    require_shape("y", y.shape, batch=len(x))
    device = next(model.parameters()).device
    init_forget_bias(model, 1.0)
    adam = torch.optim.Adam(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(adam, 0.01, steps)
    model.train()
    for _ in progress(steps):
        images, labels = random_batch(32, x, y)
        scores = model(distort(images).to(device))
        loss = F.cross_entropy(scores, labels.to(device), label_smoothing=0.1)
        adam.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        adam.step()
        schedule.step()
