"""The Chinese edition: its catalogues, and how the build reads them."""
