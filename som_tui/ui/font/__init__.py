"""The Font screen."""
