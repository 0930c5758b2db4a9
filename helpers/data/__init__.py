"""The shipped data and stored studies, and readers for a reader's files."""
