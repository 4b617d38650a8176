"""Proposing glyphs for the characters that a font lacks, from fonts that are like it."""
