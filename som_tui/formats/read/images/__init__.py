"""Separate an image's ink from its background, and split pixel text into lines and glyphs."""
