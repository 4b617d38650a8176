"""Glyphs in and out of files."""
