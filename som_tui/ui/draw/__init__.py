"""The Draw screen: the grid, its reading and the log."""
