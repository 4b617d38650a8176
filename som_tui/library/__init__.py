"""The whole product without a screen: the samples, their store, and the networks they train."""

from som_tui.library.changes.pending import Edit
from som_tui.library.library import Library
from som_tui.library.store.log import LogEntry
from som_tui.library.store.query import UNSURE, Query
from som_tui.library.store.records import Conflict
from som_tui.library.store.store import StoreError

__all__ = ["UNSURE", "Conflict", "Edit", "Library", "LogEntry", "Query", "StoreError"]
