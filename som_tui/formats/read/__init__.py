"""A module for each format that can be read, and the pieces that they share."""
