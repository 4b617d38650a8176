"""Changes to the samples: working each one out, storing it, and learning from it."""
