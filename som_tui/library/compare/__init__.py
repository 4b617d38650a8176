"""Comparing fonts and glyphs: styles, families, copies, and the font in a screenshot."""
