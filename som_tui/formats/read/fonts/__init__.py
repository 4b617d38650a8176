"""Readers of font files, and of fonts in source code."""
