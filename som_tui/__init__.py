"""Draw a letter, and watch a Kohonen network read it, learn from it and file it."""
