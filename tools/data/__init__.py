"""How the shipped data sets are made."""
