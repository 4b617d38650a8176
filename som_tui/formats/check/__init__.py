"""Choose how to read each file, refuse one that makes no sense, and put its glyphs on the grid.

Every choice among ways of reading is made by `choosing.choose`. These modules prepare the ways:

    pictures      a picture's size, order, tone and class number
    cutting       whether a picture is a sheet, a whole table or pixel text (see `screenshots`)
    fonts         font files; `arrays` first turns an array of bytes into a font
    positions     which character stands at each position of a sheet or an array
    labels        labels that come from file names, and the case of all labels

`steps` runs them in order. What a file states, such as a letter beside a drawn picture, is trusted.
"""
