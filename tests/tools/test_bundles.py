"""The committed scripts are what their sources make."""

from tools.book.bundles import BUILT, assemble, entry_points, join_modules

REMEDY = "Out of date. Run: python3 run.py scripts"


def test_the_webassembly_is_up_to_date():
    programs = assemble()
    stored = {path: path.read_text() for path in programs}
    assert stored and stored == programs, REMEDY


def test_the_bundles_are_up_to_date(tmp_path):
    fresh, kept = (
        {path.name: path.read_bytes() for path in paths}
        for paths in (
            join_modules(entry_points(), tmp_path),
            BUILT.glob("*.js"),
        )
    )
    assert len(fresh) == len(entry_points())
    stale = [n for n in fresh | kept if fresh.get(n) != kept.get(n)]
    assert stale == [], REMEDY
