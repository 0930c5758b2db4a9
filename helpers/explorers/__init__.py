"""Figures that compute in the browser, one module per chapter.

Python declares an explorer's controls, presets and data. The script of the
same name in `js/figures/` draws it, in a kernel and in the built book alike.
"""
