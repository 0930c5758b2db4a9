"""What every explorer is made of: the widget, its controls and its script."""
