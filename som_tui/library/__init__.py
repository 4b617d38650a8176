"""The whole product without a screen: the samples, their store, and the networks they train."""

from som_tui.library.library import Library
from som_tui.library.log import LogEntry
from som_tui.library.pending import Edit
from som_tui.library.query import UNSURE, Query
from som_tui.library.records import Conflict
from som_tui.library.store import StoreError

__all__ = ["UNSURE", "Conflict", "Edit", "Library", "LogEntry", "Query", "StoreError"]
