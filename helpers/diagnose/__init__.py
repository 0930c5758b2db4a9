"""The gates and gradients inside a network."""
