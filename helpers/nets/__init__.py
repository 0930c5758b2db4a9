"""Networks: cells, the layers that run them, models and the training loop."""
