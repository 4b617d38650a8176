"""The data that the screens show: the tree, the Kohonen map and the scores."""
