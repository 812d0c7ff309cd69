"""What changed on a page between an earlier revision of its PDF and now."""

from forgeguard.geometry import Box
from forgeguard.ingest.pdf_content import Drawing
from forgeguard.ingest.pdf_hidden import visibility_of
from forgeguard.ingest.pdf_revisions import Revision, revisions
from forgeguard.ingest.pdf_steps import FORM_FIELD, Step
from forgeguard.ingest.pdf_text import Glyph, words_of
from forgeguard.page import Page
from forgeguard.page.drawn import drawing, visibility
from forgeguard.signals._pdf_edits import Edit, as_pasted, ink_edits, merged, text_edits
from forgeguard.signals._pdf_regions import is_furniture, is_readers_mark, without_watermarks

_MOST_PATCHES = 25  # more, and the page was turned, straightened, cleaned or replaced as a whole


def edits_since(page: Page, earlier: Revision, fields_too: bool = False) -> list[Edit] | None:
    """None where the page did not exist yet. `fields_too` counts a filled form field whose value was changed."""
    final, now = revisions(page.source.file)[-1], page.view(drawing)
    then = earlier.earlier_drawing(final, now)
    if then is None or not then.where(lambda step: step.kind != "unseen"):
        return None
    same_art = _art(then) == _art(now) and earlier.pictures(then) == final.pictures(now)
    if same_art and _lettering(then.glyphs) == _lettering(now.glyphs):
        return []
    was, shown = (without_watermarks(seen.shown) for seen in (visibility_of(then), page.view(visibility)))
    found = text_edits(words_of(was), words_of(shown))
    if not same_art:
        found += _art_edits(page, then, now)
    edits = [edit for edit in merged(found) if not is_furniture(edit, now.frame)]
    edits = [edit for edit in edits if not _fills_form(edit, then, now, fields_too)]
    if len(edits) > _MOST_PATCHES and any(edit.removed for edit in edits):
        return [Edit(Box.around(edit.box for edit in edits), removed=True, added=True)]
    return edits


def _fills_form(edit: Edit, then: Drawing, now: Drawing, fields_too: bool) -> bool:
    had_figure = any(map(str.isdigit, edit.old or ""))
    if then.in_form_field(edit.box):
        return not (had_figure and fields_too)
    return now.in_form_field(edit.box) and not had_figure


def _art_edits(page: Page, then: Drawing, now: Drawing) -> list[Edit]:
    before, after = (drawn.render(drawn.where(_is_art), now.frame) for drawn in (then, now))
    patches = ink_edits(before, after, now.frame)
    if len(patches) > _MOST_PATCHES or sum(patch.box.area for patch in patches) > now.frame.area / 3:
        page.notes.append("A later save of the PDF replaced or redrew a page's picture as a whole.")
        return []
    return as_pasted(patches, set(now.steps) - set(then.steps))


def _is_art(step: Step) -> bool:
    return step.kind != "text" and step.layer != FORM_FIELD and not is_readers_mark(step)


def _art(drawn: Drawing) -> list[Step]:
    return [step for step in drawn.steps if _is_art(step) and step.kind != "unseen"]


def _lettering(glyphs: list[Glyph]) -> list[tuple[str, float, float, float]]:
    return [(glyph.text, glyph.start, glyph.baseline, glyph.size) for glyph in glyphs]
