"""What a network is asked to do, with its baselines and its score."""
