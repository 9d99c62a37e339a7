"""The release's links are read to the same values, and show the same numbers."""

import pytest

from released.corrections import corrected_numbers, without_new_rows
from released.recorded import HERE, assert_contains, differences, load
from released.screen import follow, tables_on_screen

LABS = [load(file) for file in sorted(HERE.glob("links/*.json"))]
LINKS = {
    link: record | {"values": lab["values"] | record["values"]}
    for lab in LABS
    for link, record in lab["links"].items()
}


@pytest.mark.parametrize("link", LINKS, ids=str)
def test_a_link_means_what_it_did(returning, link):
    record = LINKS[link]
    assert_contains(follow(returning, link), record["values"])
    assert returning.lab.evaluate("lab => lab.session.problems") == []
    if "numbers" in record:
        tables = without_new_rows(link, tables_on_screen(returning))
        found = differences(tables, corrected_numbers(link, record["numbers"]))
        assert not found, str(found)
