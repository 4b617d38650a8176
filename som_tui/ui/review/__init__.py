"""Reviewing the library on the Draw screen: the tree, and what shows beside it."""
