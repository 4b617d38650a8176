"""The least that a Textual app can be: the floor for start-up time and memory."""

from textual.app import App
from textual.widgets import Static


class Floor(App):
    def compose(self):
        yield Static("Hello")


Floor().run()
