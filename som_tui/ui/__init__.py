"""The Textual app. `app.py` is its shell, and each screen has a folder of its own."""
