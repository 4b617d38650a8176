"""Adding the built-in fonts to the library, so that a newcomer has clusters to look at."""

from som_tui.builtin import builtin_fonts, derived_fonts
from som_tui.editor.editor import Editor, Outcome
from som_tui.library import Query
from som_tui.sample import Sample, counted, free_name


def add_sample_fonts(editor: Editor) -> Outcome:
    """Add the built-in fonts and their variants that the library lacks, as one step to undo.

    Their glyphs are marked as borrowed, so they train no network. Where one of the person's fonts
    has the same name, it is left alone and the sample font gets another name.
    """
    library = editor.library
    stored = set(library.fonts())
    # The names of fonts that the person has started are taken, even if no glyph is stored yet.
    begun = {editor.state.font, *(place.font for place in editor.unfinished())}
    samples: list[Sample] = []
    for original, font in (builtin_fonts() | derived_fonts()).items():

        def is_free(name: str, original: str = original) -> bool:
            """Return whether a name is unused, or is that of an earlier copy of this font."""
            if name not in stored:
                return name not in begun
            return any(sample.donor == original for sample in library.samples(Query(font=name)))

        name = free_name(original, "sample", is_free)
        if name not in stored:
            samples += [s._replace(font=name, donor=original) for s in font.glyphs.values()]
    if not samples:
        return Outcome("The library has the sample fonts already.")
    editor.record("adding the sample fonts", library.import_samples(samples))
    added = counted(len({sample.font for sample in samples}), "sample font")
    return Outcome(
        f"Added {added}, which train nothing; z removes them. "
        "In the tree, a letter shows its styles, and g the families of fonts."
    )
