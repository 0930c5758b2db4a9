"""The Chinese says what the English says today, and all of it."""

import functools
import re
import shutil

import pytest
from babel.messages.catalog import Message

from tools.book import notebooks
from tools.book.notebooks import ROOT
from tools.translation import catalogues, words
from tools.translation.catalogues import FOLDER, heard_on, problems, stored
from tools.translation.explorers import messages_in
from tools.translation.prose import say_markdown
from tools.translation.rules import page_faults

from ..browser.visit import PAGES
from ..support.copies import replace_in

wanted, kept = functools.cache(catalogues.wanted), functools.cache(stored)
GATE = "02-lstm/forget-gate"


def test_no_entry_is_missing_stale_orphaned_or_unfaithful():
    assert kept().keys() == {*PAGES, "shared"}
    found = [
        f"{name}: {problem}"
        for name, entries in kept().items()
        for problem in [
            *problems(wanted()[name], entries),
            *page_faults(name, entries),
        ]
    ]
    assert not found, "\n".join(["Run python3 run.py translate", *found])


def test_no_sentence_is_passed_off_as_its_own_translation():
    """Only data may be: a table's example, or a figure's tokens."""
    copied = []
    for name, entries in kept().items():
        for entry in entries:
            kind, length = "".join(entry.auto_comments), len(entry.id.split())
            if kind == "heading":
                wrong = length > 1 and entry.string == entry.id
            else:  # a citation's year is followed by a Chinese full stop
                chinese = re.search(rf"{words.HAN}|\d{{4}}。", entry.string)
                data = re.search("table|label", kind)
                wrong = length > 5 and not (chinese or data)
            if wrong and name != "09-review/bibliography":  # quotes licences
                copied.append(entry.id)
    assert copied == []


def test_every_message_is_written_in_its_call():
    """Otherwise the catalogues would never learn of it."""
    for path in catalogues.sources():
        calls = re.findall(
            r"(?<!function )(?<!def )\btr\(", path.read_text("utf-8")
        )
        if path.name not in ("words.py", "explorers.py", "language.py"):
            assert len(calls) == len(messages_in(path)), path


@pytest.fixture
def changed(tmp_path, monkeypatch):
    """The section's messages after one sentence has been reworded, and a
    copy of the catalogues."""
    path = shutil.copy(ROOT / f"book/{GATE}.ipynb", tmp_path / "gate.ipynb")
    replace_in(path, "Any longer memory has to", "No longer memory can")
    shared = wanted()["shared"]
    own = wanted()[GATE]
    messages = {
        text: kind
        for text, kind in heard_on(path).items()
        if text in own or text not in shared
    }
    folder = tmp_path / "zh"
    for name in (GATE, "shared"):
        catalogues.save(folder / f"{name}.po", kept()[name])
    monkeypatch.setattr(words, "LOCALES", tmp_path)
    words.translations.cache_clear()
    yield {GATE: messages, "shared": shared}, folder
    words.translations.cache_clear()


def test_a_changed_sentence_fails_until_it_is_translated_again(changed):
    pages, folder = changed

    def left():
        found = problems(pages[GATE], stored(folder)[GATE])
        return [re.match("[a-z ]+", problem)[0] for problem in found]

    assert left() == ["not translated", "orphaned"]
    for _ in range(2):
        catalogues.update(pages, folder)
        assert left() == ["out of date"]
    (entry,) = [entry for entry in stored(folder)[GATE] if entry.fuzzy]
    assert "Any longer memory" in " ".join(entry.auto_comments)
    assert "半衰期" in entry.string
    with words.speaking(language="zh", page=GATE):
        page = say_markdown(f"# The forget gate\n\n{entry.id}")
    assert page == f"# 遗忘门\n\n{entry.id}"
    replace_in(folder / f"{GATE}.po", "#, fuzzy\n", "")
    assert left() == []


def test_a_lone_word_from_another_page_must_be_looked_at(tmp_path):
    known = [Message("None", "不改动"), Message("Try it", "试一试")]
    catalogues.save(tmp_path / "old.po", known)
    catalogues.update({"new": {"None": "", "Try it": ""}}, tmp_path)
    word, phrase = stored(tmp_path)["new"]
    assert word.fuzzy and not phrase.fuzzy and phrase.string == "试一试"


def test_updating_what_is_up_to_date_changes_no_byte(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "zh")
    catalogues.update(wanted(), folder)
    for name in [*PAGES, "shared"]:
        before, after = (f / f"{name}.po" for f in (FOLDER, folder))
        assert before.read_text("utf-8") == after.read_text("utf-8"), name


def test_new_numbers_in_a_result_need_no_translator(tmp_path):
    path = tmp_path / "gate.ipynb"
    notebook = notebooks.read(ROOT / "book/02-lstm/input-gate.ipynb")
    notebooks.write(path, notebook)
    before = heard_on(path)
    replace_in(path, "Stored result, on 3 seeds", "Stored result, on 41 seeds")
    assert heard_on(path) == before
    with words.speaking(language="zh"):
        said = words.say_result(
            "Stored result, on 41 seeds. It still matches this code.", ""
        )
    assert "41 个种子" in said


@pytest.mark.parametrize("start, ending", [("", "\r\n"), ("\ufeff", "\n")])
def test_a_catalogue_saved_on_windows_reads_the_same(tmp_path, start, ending):
    text = (FOLDER / f"{GATE}.po").read_text(encoding="utf-8")
    (tmp_path / "a.po").write_text(start + text, "utf-8", newline=ending)
    pairs = [(e.id, e.string) for e in kept()[GATE]]
    assert [(e.id, e.string) for e in stored(tmp_path)["a"]] == pairs


@pytest.mark.parametrize(
    "damaged",
    ['msgid "a"\nmsgstr "门"\n'.encode("gbk"), b'msgid "a"\n<<<<<<< HEAD\n'],
)
def test_a_damaged_catalogue_is_named_and_left_alone(tmp_path, damaged):
    (tmp_path / "a.po").write_bytes(damaged)
    with pytest.raises(SystemExit, match="a.po is not a catalogue"):
        catalogues.update({"a": {}}, tmp_path)
    assert (tmp_path / "a.po").read_bytes() == damaged
