"""Pictures that are written as marks or numbers: text, CSV, JSON and JSON Lines.

Each format's module only splits its file into lines of cells. `table` then turns those lines into
pictures in the same way for all of them.
"""
