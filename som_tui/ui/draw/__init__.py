"""The Draw screen: the grid, what the network reads on it, and the log."""
