"""What `run.py test` and the trials run, besides pytest."""
