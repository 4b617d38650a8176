"""The Draw screen's tree of samples, and the panes that show the selected row beside it."""
