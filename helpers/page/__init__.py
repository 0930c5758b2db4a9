"""What a notebook shows: checks, source code, plots and diagrams."""
