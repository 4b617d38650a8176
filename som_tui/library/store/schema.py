"""The SQL that creates the store's tables, and that converts a store of an earlier format."""

from som_tui.library.store.query import NEEDS_LOOK

FORMAT = 2

_SAMPLES = (
    """CREATE TABLE samples (  -- The columns are the fields of `Sample`.
        glyph INTEGER NOT NULL,  -- 49 bits by rows, the top left cell highest
        font TEXT NOT NULL,
        letter TEXT NOT NULL,  -- empty while unsure
        taught INTEGER NOT NULL,
        confirmed INTEGER NOT NULL,
        corrected INTEGER NOT NULL,
        read_as TEXT,
        read_by TEXT,
        "drop" INTEGER NOT NULL,
        bearing INTEGER,
        advance INTEGER,
        pinned INTEGER NOT NULL,
        edited INTEGER NOT NULL,
        doubted INTEGER NOT NULL,
        donor TEXT,
        sequence INTEGER NOT NULL,
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        UNIQUE (font, letter, glyph))""",
    "CREATE INDEX samples_by_letter ON samples (letter)",
    f"""CREATE INDEX looks ON samples (letter, font, read_as, doubted, confirmed)
        WHERE {NEEDS_LOOK}""",
    # `info` is a `FontInfo` in JSON. A font gets a new revision whenever its samples change.
    "CREATE TABLE fonts (name TEXT PRIMARY KEY, info TEXT, revision INTEGER)",
)

NEW = (
    *_SAMPLES,
    # A letter gets a new revision whenever what it learns from changes.
    "CREATE TABLE revisions (letter TEXT PRIMARY KEY, revision INTEGER NOT NULL)",
    # The weights are only a cache: learning the samples again gives the same ones.
    """CREATE TABLE weights (
        network TEXT, letter TEXT, fingerprint INTEGER, revision INTEGER, cluster BLOB,
        PRIMARY KEY (network, letter))""",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, font TEXT NOT NULL, text TEXT NOT NULL)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)

# Selects format 1's samples with today's columns. That format had only capitals, with '?' for
# unsure, and treated every confirmed sample as pinned to its letter.
_SAMPLES_OF_1 = """SELECT glyph, font, replace(letter, '?', '') AS letter, taught, confirmed,
    corrected, read_as, read_by, 0 AS "drop", NULL AS bearing, NULL AS advance,
    confirmed AS pinned, 0 AS edited, 0 AS doubted, NULL AS donor, sequence, id"""
_FONTS_OF_1 = "SELECT DISTINCT font AS name, NULL AS info, 0 AS revision FROM main.samples"

# For each format, statements that make a store read like today's, without changing its file.
VIEWS = {
    1: (
        "PRAGMA temp_store = MEMORY",
        f"CREATE TEMP VIEW samples AS {_SAMPLES_OF_1} FROM main.samples",
        f"CREATE TEMP VIEW fonts AS {_FONTS_OF_1}",
    ),
    FORMAT: (),
}

# For each format, statements that convert a store to today's when it is first written to.
MIGRATIONS = {
    0: NEW,
    1: (
        "ALTER TABLE samples RENAME TO old_samples",
        *_SAMPLES,
        # Carry over the highest id, so that a deleted sample's id is never used again.
        "UPDATE sqlite_sequence SET name = 'samples'",
        f"INSERT INTO samples {_SAMPLES_OF_1} FROM old_samples",
        f"INSERT INTO fonts {_FONTS_OF_1}",
        "DROP TABLE old_samples",
        f"PRAGMA user_version = {FORMAT}",
    ),
    FORMAT: (),
}
