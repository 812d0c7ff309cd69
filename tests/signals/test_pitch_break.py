from forgeguard.signals import pitch_break
from tests.support.hand_edits import shifted
from tests.support.print_shop import LINES, box_of, font, paper_page, printed, saved, scanned

TYPEWRITER = font("cour", 25)
CAPITALS = [line.upper() for line in LINES]


def breaks(rgb):
    return pitch_break.measure(paper_page(saved(rgb, 80))).above(6)


def test_a_shift_by_part_of_a_cell_is_boxed_with_the_words_beside_it():
    page = paper_page(scanned(printed(CAPITALS, TYPEWRITER)))
    (found,) = breaks(shifted(page, box_of("CARE FOR", CAPITALS, TYPEWRITER), 22).rgb)
    assert found.box.iou(box_of("NURSING CARE", CAPITALS, TYPEWRITER)) > 0.6
    assert found.details["stretch_factor"] > 1.5


def test_typed_spaces_keep_to_the_grid():
    assert not breaks(scanned(printed([line.replace("G CARE", "G  CARE") for line in CAPITALS], TYPEWRITER)))


def test_proportional_type_has_no_grid_to_leave():
    assert not pitch_break.measure(paper_page(scanned(printed()))).regions
