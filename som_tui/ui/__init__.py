"""The app. `app.py` is its shell, and `session.py` holds what a person has done in it."""
