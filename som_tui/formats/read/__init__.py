"""Parse files, and list the ways in which they could be read. Nothing here uses a network.

`files` picks a reader by the file's suffix. Each reader has a function `read(source)` that yields
what the file holds: a `Picture`, a `Face` of a font, an `Array` of bytes, a dictionary of
`FontInfo`, or the `UserError` of one face that failed.

A file often leaves something unsaid. These modules list the possibilities, the plainest first, and
`formats.check` chooses among them:

    ways      a picture's size, its order by rows or by columns, its tone and its class numbers
    sheets    how one large picture could be cut into small ones
    layouts   how an array's bytes could make glyphs
"""
