"""The SQLite database: its tables, its transactions, queries and the log."""
