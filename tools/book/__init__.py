"""From notebooks to the website and the PDF."""
