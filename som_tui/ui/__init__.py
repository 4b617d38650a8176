"""The app. `app.py` is its shell, each folder is a feature, and the rest is shared."""
