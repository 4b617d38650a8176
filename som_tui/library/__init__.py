"""The samples, their store, and the networks that they train."""

from som_tui.library.importing import ImportSummary
from som_tui.library.library import Library
from som_tui.library.plan import Edit
from som_tui.library.query import UNSURE, Branch, Grouping, Query
from som_tui.library.records import Conflict, LogEntry
from som_tui.library.store import StoreError

__all__ = [
    "UNSURE",
    "Branch",
    "Conflict",
    "Edit",
    "Grouping",
    "ImportSummary",
    "Library",
    "LogEntry",
    "Query",
    "StoreError",
]
