"""A module for each screen. To add one, subclass `Page` and name it in `app.PAGES`."""
