"""What a user does, as the keys that do it.

Every constant, and what every function returns, is a string of keys. Join them, or pass several
to `Person.type`, to send them in one burst, as a user who types ahead does.
"""

ENTER, ESCAPE, TAB, BACKSPACE = "\r", "\x1b", "\t", "\x7f"
ARROW_DOWN = "↓"  # Only `Person.type` understands this. A real terminal takes `tests.pty.DOWN`.

# On any screen
DRAW_SCREEN, MAP_SCREEN, LEARN_SCREEN, SCORE_SCREEN, FONT_SCREEN = SCREEN_KEYS = "12345"
UNDO, REDO = "z", "Z"
NEXT_PANE = TAB
PICK_FONT = "f"
PICK_FONT_ANYWHERE = "F"  # also on the Score screen, where f scores a file
PICK_NETWORK = "w"
IMPORT = "i"
EXPORT = "x"
ADD_SAMPLE_FONTS = "+"
PALETTE = ":"
HELP = "?"
QUIT = "q"

# In a prompt
YES, NO = "y", "n"
COMPLETE = TAB

# On the grid
INK = " "
PEN, ERASER = "p", "e"  # Each lowers its tool, or lifts it if it is down.
HANG_LOWER = "V"
CLEAR = "c"
COPY = "C"

# On the Draw screen, where the grid has the focus at first
APPLY = ENTER
TEACH = "t"
NEXT_KIND = "a"
REPLACE_ORIGINAL = "r"  # in the prompt that opens when another font's glyph is filed
TO_TREE = NEXT_PANE  # from the grid
TO_SHEET = NEXT_PANE  # from the tree
NEXT_TO_REVIEW, PREVIOUS_TO_REVIEW = "]", "["

# In the tree and on its sheet
OPEN = ENTER
UNFOLD = "l"
GROUP_BY_FONT = "g"
DOUBTFUL_FIRST, DOUBTFUL_FIRST_ALIAS = "s", "o"
COMPARE = "d"
CONFIRM = " "
ACCEPT_SURE = "a"
RENAME = "r"
DELETE = "D"  # also on the Font screen

# On the Map, Learn and Score screens
NEXT_VIEW = "v"
REPLAY = "r"
STEP = " "
NEXT_PART = TAB
RESTART = "r"
SET_SEED, SET_RATE, SET_RADIUS = "s", "a", "n"
SCORE_FILE = "f"
SCORE_LIBRARY = "b"
NEXT_CONFUSION = "]"

# On the Font screen
KEEP = ENTER
NEXT_CHARACTER, PREVIOUS_CHARACTER = "]", "["
NEXT_DRAFT = "d"
ACCEPT_DRAFTS = "a"
MOST_ALIKE = "m"
OVERVIEW = "o"
NEXT_SPACING = "S"

_MOVES = {
    "left": "h",
    "down": "j",
    "up": "k",
    "right": "l",
    "up_left": "y",
    "up_right": "u",
    "down_left": "b",
    "down_right": "n",
}
_SHIFTS = {"left": "<", "down": "v", "up": "^", "right": ">"}
_EXPORTS = {"backup": "a", "bdf": "b", "c": "c", "text": "t"}


def move(**steps):
    """Move the cursor, in the order given: `move(down=2, right=1)`."""
    return "".join(_MOVES[direction] * count for direction, count in steps.items())


def stroke(**steps):
    """Move the cursor with the tool down. `stroke(down=6, right=4)` draws an L."""
    return move(**steps).upper()


def shift(**steps):
    """Shift the whole drawing, in the order given."""
    return "".join(_SHIFTS[direction] * count for direction, count in steps.items())


def answer(text):
    """Type into the prompt that is open, and press Enter."""
    return f"{text}{ENTER}"


def apply_and_name(font=""):
    """Apply the first drawing, which asks for a font. With no name, take the one offered."""
    return APPLY + answer(font)


def teach(character):
    return TEACH + character


def rename(font):
    return RENAME + answer(font)


def search(text):
    """Start a search of the fonts' names, and leave its prompt open."""
    return "/" + text


def open_font(name):
    return PICK_FONT + answer(name)


def choose_network(name):
    return PICK_NETWORK + name[0]


def command(text, key=PALETTE):
    """Open the palette with `key`, and run the best match for `text`."""
    return key + answer(text)


def import_file(path_and_options):
    return IMPORT + answer(path_and_options)


def identify(path):
    return "I" + answer(path)


def export_as(format):
    """Choose what to export, and leave the prompt for the path open."""
    return EXPORT + _EXPORTS[format]


def export(path_and_options, format=None):
    """Export to a path. With no format, take the first choice, so that the suffix decides."""
    return (export_as(format) if format else EXPORT + ENTER) + answer(path_and_options)


def go_to_character(character):
    return "g" + character


def set_text(text):
    """Set the line of text on the Font screen."""
    return "s" + answer(text)
