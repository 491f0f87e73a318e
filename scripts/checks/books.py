"""A book that is fit to publish, against qpdf and poppler."""

import re

from toolbox import output, run


def check_a_book_of_sixty_pages_is_ready_for_print_on_demand() -> None:
    run(
        "gridreel maze --puzzles 46 --answers 4 --difficulty 1..5 --passage 12mm..4mm --shape none --shape heart "
        "--tiling square --tiling hex --tiling polar --tiling triangle "
        "--paper 6x9in --bleed 0.125in --gutter 0.25in --title Rain --title-page --page-numbers -o book.pdf"
    )
    run("qpdf --check book.pdf")
    texts = [page.split() for page in output("pdftotext -layout book.pdf -").split("\f")[:-1]]
    assert len(texts) == 60
    assert texts[:2] == [["Rain"], []]
    for number, words in enumerate(texts[2:], start=1):
        heading = ["Puzzle", str(number)] if number <= 46 else ["Answers", "Puzzle"]
        assert (words[:2], words[-1]) == (heading, str(number)), words

    info = output("pdfinfo -box -f 1 -l 60 book.pdf")

    def boxes(kind: str) -> list[list[float]]:
        return [[float(edge) for edge in edges.split()] for edges in re.findall(rf"{kind}:(.*)", info)]

    assert boxes("MediaBox") == boxes("BleedBox") == [[0, 0, 441, 666]] * 60
    assert boxes("TrimBox") == [[0, 9, 432, 657], [9, 9, 441, 657]] * 30
