"""Building the sheet of glyphs that is shown beside the tree for each kind of branch."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from som_tui.characters import CAPITALS
from som_tui.font import Font
from som_tui.glyph import SIDE, Glyph
from som_tui.library import Library, Query
from som_tui.library.batch_reading import read_within_kinds
from som_tui.library.views.tree import Item, LibraryTree, TreePath
from som_tui.sample import Sample, counted
from som_tui.ui.labels import distinct_labels, without_folders
from som_tui.ui.review.preview import how_filed
from som_tui.ui.text import listed, short_name
from som_tui.ui.theme import FAINT, INK, MARK
from som_tui.ui.widgets.sheet import MOST, Contents, Tile

MOST_FONTS = 150  # The most fonts, or characters, that one sheet shows.
NOTED = 3  # The most fonts, misread letters or similar pairs that a note lists by name.
WORD_WIDTH = 26  # The width in cells of a font's specimen word. Two fit side by side at 80x24.
BRIEF_WIDTH = 24  # The most columns that a font's name takes in a note.
MAP_WIDTH = 56  # The width in cells of the map of fonts, chosen to fit at 80x24.


def sample_tile(samples: Sequence[Sample], label: str = "") -> Tile:
    """Return one tile for a sample, or for several with the same glyph."""
    first, others = samples[0], len(samples) - 1
    label = label or short_name(f"×{len(samples)} {first.font}" if others else first.font)
    fonts = f"{first.font} and {others} more" if others else first.font
    about = f"{fonts}: {how_filed(first)}"
    if any(sample.needs_look for sample in samples):
        return Tile(first.glyph.rows, f"!{label}", MARK, samples, about)
    return Tile(first.glyph.rows, label, INK, samples, about)


def branch_contents(library: Library, tree: LibraryTree, path: TreePath, compared: int) -> Contents:
    """Return the contents of the sheet for the tree's branch at `path`.

    On a font, `compared` is 0 for its alphabet, or n for its differences from its nth nearest font.
    """
    item, children = tree.item(path) if path else None, tree.children(path)
    if item and item.kind == "map":
        contents = _families(library, item, tree.children(())[1:])
    elif not (item and children):
        contents = Contents()
    elif item.kind == "font":
        contents = _font(library, item, children, compared)
    elif item.leaves()[0].kind == "font":
        contents = _family(library, item)
    elif item.members and item.leaves()[0].kind == "letter":
        contents = _characters(library, item)
    elif children[0].kind == "style":
        contents = _styles(item, children)
    else:
        contents = _glyphs(library, item, _samples(children), tree.view.doubtful_first)
    return contents._replace(subject=(path, tree.view, compared))


def _brief(*fonts: str) -> list[str]:
    """Return the fonts' names, shortened for a note so that they still differ."""
    names = tuple(map(short_name, fonts))
    labels = distinct_labels(names, BRIEF_WIDTH)
    return [labels[name] for name in names]


def _samples(items: Sequence[Item]) -> list[Sample]:
    return [leaf.sample for item in items for leaf in item.leaves() if leaf.sample]


def _map(clusters: Sequence[Item], pictures: Sequence[Sequence[str]], noun: str) -> Contents:
    """Return a sheet with a tile for each cluster, placed at its node of the Kohonen map.

    `noun` names the clusters' members, such as "font".
    """
    rows, columns = (max(cluster.node[axis] for cluster in clusters) + 1 for axis in (0, 1))
    tiles = [Tile((), "")] * (rows * columns)
    for cluster, picture in zip(clusters, pictures, strict=True):
        row, column = cluster.node
        look = cluster.name.partition(", ")[0]  # The font goes on the second line.
        about = f"{counted(cluster.size, noun)}; the most typical is {cluster.typical_font}"
        tiles[row * columns + column] = Tile(
            picture,
            look,
            about=about,
            target=cluster.key,
            font=without_folders(cluster.typical_font),
            size=cluster.size,
        )
    return Contents(tiles=tiles, columns=columns)


def _styles(letter: Item, styles: Sequence[Item]) -> Contents:
    """Return the map of one letter's styles, which are clusters of its glyphs."""
    pictures = [style.typical_glyph.rows for style in styles]
    fonts = len({sample.font for sample in _samples(styles)})
    return _map(styles, pictures, "sample")._replace(
        title=f"{letter.name}: {counted(fonts, 'font')} in {counted(len(styles), 'style')}",
        notes=[f"A Kohonen map of {letter.name}: like styles lie side by side."],
        below="s: every glyph, doubtful first",
    )


def _families(library: Library, whole: Item, families: Sequence[Item]) -> Contents:
    """Return the map of families, which are clusters of fonts. `whole` is the map's row."""
    table = library.backend.font_table().only({family.typical_font for family in families})
    columns = max(family.node[1] for family in families) + 1
    specimens = table.specimens(MAP_WIDTH // columns - 1)
    pictures = [specimens.get(family.typical_font, ()) for family in families]
    family_count = f"{len(families)} famil{'y' if len(families) == 1 else 'ies'}"
    return _map(families, pictures, "font")._replace(
        title=f"{counted(whole.size, 'font')} in {family_count}",
        notes=["A Kohonen map of fonts: like families lie side by side."],
        below="tab goes into the sheet",
    )


def _glyphs(library: Library, item: Item, samples: list[Sample], doubtful_first: bool) -> Contents:
    """Return a sheet of `samples`, on which samples with the same shape share one tile."""
    sample_count = counted(len(samples), "sample")
    if len(samples) > MOST:
        newest = sorted(sample.sequence for sample in samples)[-MOST]
        samples = [sample for sample in samples if sample.sequence >= newest]
        sample_count = f"the newest {MOST:,} of {sample_count}"
    by_shape = defaultdict(list)
    for sample in samples:
        by_shape[sample.glyph.cornered()].append(sample)
    groups, notes = list(by_shape.values()), []
    letter = samples[0].letter
    if not letter:
        notes = ["Press a to file all those that now read as sure."]
    elif doubtful_first:
        leads = _leads(library.network_name, [group[0] for group in groups])
        groups = [groups[index] for index in sorted(range(len(groups)), key=leads.__getitem__)]
        notes = ["The most doubtful first. s restores the usual order."]
    name = item.name if item.kind == "letter" else f"{letter or 'Unsure'}, {item.name}"
    tiles = [sample_tile(group) for group in groups]
    return Contents(f"{name}: {sample_count}", notes, tiles, "tab goes into the sheet")


def _leads(network: str, samples: Sequence[Sample]) -> list[float]:
    """Return how far each sample's best score is above its second; negative if it is misread.

    An untrained network reads them, since a trained one has learnt these samples, right or wrong.
    """
    from som_tui.network import untrained

    readings = read_within_kinds(untrained(network), samples)
    leads = []
    for sample, reading in zip(samples, readings, strict=True):
        lead = reading.best[0].score - reading.best[1].score if reading else 1
        leads.append(-lead if reading and reading.letter != sample.letter else lead)
    return leads


def _characters(library: Library, item: Item) -> Contents:
    """Return a sheet with the newest glyph of each character in a branch of characters."""
    letters, tiles = item.leaves(), []
    for letter in letters[:MOST_FONTS]:
        for newest in library.samples(Query(letter.name), newest=1):
            about = f"{letter.name}: {counted(letter.size, 'sample')}"
            tiles.append(Tile(newest.glyph.rows, letter.name, about=about, target=letter.key))
    return Contents(f"{item.name}: {counted(len(letters), 'character')}", (), tiles)


def _family(library: Library, item: Item) -> Contents:
    """Return a sheet with a specimen word for each font in a family, with copies marked."""
    from som_tui.library.compare.clusters import all_likeness, copies, differences

    fonts, tiles = item.leaves(), []
    table = library.backend.font_table().only({font.name for font in fonts[:MOST_FONTS]})
    copy_groups = copies(zip(table.names, all_likeness(table), strict=True))
    same_as = {copy: first for first, *others in copy_groups for copy in others}
    same_as |= {first: second for first, second, *_ in copy_groups}
    specimens = table.specimens(WORD_WIDTH)
    for font in fonts[:MOST_FONTS]:
        label, about = short_name(font.name), font.name
        if font.name in same_as:
            original = same_as[font.name]
            label = f"= {label}"
            same = f"The same on the 7x7 grid as {original}."
            about = differences(table, font.name, original) or same
        tiles.append(Tile(specimens.get(font.name, ()), label, about=about, target=font.key))
    notes = [f"The most typical is {item.typical_font}."] if item.typical_font else []
    if len(fonts) > MOST_FONTS:
        notes.append(f"The first {MOST_FONTS} show here.")
    if same_as:
        notes.append(f"{len(same_as)} fonts, marked =, are the same as another on the 7x7 grid.")
    title = f"{item.name}: {counted(len(fonts), 'font')}"
    below = "tab goes into the sheet"
    return Contents(title, [" ".join(notes)], tiles, below, label_width=WORD_WIDTH)


def _font(library: Library, item: Item, children: Sequence[Item], compared: int) -> Contents:
    """Return a sheet of one font's glyphs, with notes on its gaps and on similar fonts.

    If `compared` is n above 0, the sheet shows the differences from the nth nearest font instead.
    """
    from som_tui.library.compare.clusters import differences, likeness

    leaves = [leaf for child in children for leaf in child.leaves()]
    font, table = library.font(item.name, missing_ok=True), library.backend.font_table()
    copies, nearest = likeness(table, font.name)
    if nearest and (rank := compared % (len(nearest) + 1)):
        return _differences(font, library.font(nearest[rank - 1][0], missing_ok=True))
    tiles = []
    for leaf in leaves[:MOST]:
        if sample := leaf.sample:
            label = f"{sample.letter or '?'} as {sample.read_as}" if sample.marked else leaf.name
            tile = sample_tile([sample], f"{leaf.name} spare" if leaf.spare else label)
            tiles.append(tile._replace(style=FAINT) if leaf.spare and not leaf.looks else tile)
    misread = sorted(
        {
            f"{sample.letter} as {sample.read_as}"
            for sample in _samples(leaves)
            if sample.letter and sample.marked
        }
    )
    facts = {
        "Lacks": listed(font.lacking(CAPITALS), 10, " "),
        "First read": listed(misread, NOTED),
        "The same on the 7x7 grid as": listed(_brief(*copies), NOTED),
    }
    notes = [f"{heading} {text}." for heading, text in facts.items() if text]
    if remark := library.backend.remark(font.name):
        notes.append(remark)
    if copies and (unshared := differences(table, font.name, copies[0])):
        notes.append(unshared)
    if nearest:
        names, distances = zip(*nearest, strict=True)
        labelled = zip(_brief(*names), distances, strict=True)
        near = listed([f"{name} ({cells:.1f})" for name, cells in labelled], NOTED)
        notes.append(f"Nearest {near}. d shows the cells that differ.")
    title = f"{font.name}: {counted(len(leaves), 'sample')}"
    alike = _most_alike(
        {letter: font.glyphs[letter] for letter in CAPITALS if letter in font.glyphs}
    )
    return Contents(title, [" ".join(notes)] if notes else [], tiles, alike, label_width=SIDE)


def _differences(font: Font, other: Font) -> Contents:
    """Return a sheet of the characters that differ between two fonts, with the cells that do."""
    tiles, shared = [], [letter for letter in font.glyphs if letter in other.glyphs]
    for letter in shared:
        ours = font.glyphs[letter].glyph.flush_left()
        theirs = other.glyphs[letter].glyph.flush_left()
        if cells := ours.apart(theirs):
            pictures = ours.rows, theirs.rows, Glyph(ours.bits ^ theirs.bits).rows
            rows = ["..".join(row) for row in zip(*pictures, strict=True)]
            label = f"{letter}: {counted(cells, 'cell')}"
            tiles.append(Tile(rows, label, INK, [font.glyphs[letter]], label, marked=SIDE))
    note = f"{len(tiles)} of {len(shared)} characters differ. Each tile has this font's glyph, "
    note += "the other's, and the cells that differ."
    title = " beside ".join(_brief(font.name, other.name))
    return Contents(title, [note], tiles, "d: the next nearest font")


def _most_alike(glyphs: dict[str, Sample]) -> str:
    """Describe the pairs of letters whose glyphs differ in the fewest cells."""
    shapes = [(letter, sample.glyph.cornered()) for letter, sample in glyphs.items()]
    pairs = sorted(
        (shape.apart(other_shape), letter, other)
        for (letter, shape), (other, other_shape) in combinations(shapes, 2)
    )
    alike = [f"{letter}-{other} by {cells}" for cells, letter, other in pairs[:NOTED]]
    return f"Fewest cells apart: {', '.join(alike)}" if alike else ""
