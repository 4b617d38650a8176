"""`shape`, the default network. Start at `network.py`, which says how it reads and learns."""
