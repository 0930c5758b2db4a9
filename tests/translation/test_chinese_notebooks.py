"""The Chinese notebooks that the build and the homework command write."""

import json
import re

import pytest

from helpers.explorers.engine.explorer import Explorer
from helpers.explorers.lstm import explore_forget_gate
from tools.book import notebooks
from tools.book.notebooks import ROOT, page_name, source_of
from tools.teaching.homework import write_homework
from tools.translation.words import HAN, speaking

from ..browser.visit import SITE

SOURCES = SITE / "zh/_sources"
GATE = "book/02-lstm/forget-gate.ipynb"


def code_of(cells):
    code = [c for c in cells if c["cell_type"] == "code"]
    return [source_of(c) for c in code if c["id"] != "translations"]


@pytest.mark.parametrize("path", notebooks.all_notebooks(), ids=page_name)
def test_a_download_has_chinese_prose_and_the_english_code(path):
    english = notebooks.read(path)["cells"]
    chinese = notebooks.read(SOURCES / path.relative_to(ROOT))["cells"]
    assert code_of(chinese) == code_of(english)
    prose = [source_of(c) for c in chinese if c["cell_type"] == "markdown"]
    assert all(re.search(HAN, text) or text[:2] == "$$" for text in prose)
    assert not re.search(r"⁋|\]\((?!https?://|#)[\w./-]+\.\w+[#)]", str(prose))
    assert "语言模型" in prose[-1]


def test_its_added_cell_translates_an_explorer_in_a_kernel(monkeypatch):
    monkeypatch.setattr(Explorer, "translations", {})
    english = explore_forget_gate()
    cells = notebooks.read(SOURCES / GATE)["cells"]
    exec(source_of(cells[1]))
    (call,) = [s for s in code_of(cells) if "explore_forget_gate()" in s]
    chinese = eval(call)
    assert chinese.values == english.values
    assert chinese.spec["presets"][0]["label"] == "缓慢渗漏"
    assert chinese.spec["presets"][0]["id"] == "Slow leak"
    for prompt in chinese.spec["prompts"]:
        assert re.search(HAN, prompt["text"]) and re.search(
            HAN, prompt["answer"]
        )
    assert f'"Play": {json.dumps("播放")}' in chinese._esm


@pytest.mark.parametrize("nbgrader", [False, True])
@pytest.mark.parametrize("name", [GATE, "book/09-review/workbook-cells.ipynb"])
def test_homework_differs_only_in_its_language(tmp_path, name, nbgrader):
    def written(language):
        with speaking(language=language):
            copy, _ = write_homework(
                [ROOT / name], tmp_path / language, nbgrader
            )
        return notebooks.read(copy)["cells"]

    english, chinese = written("en"), written("zh")
    assert code_of(chinese) == code_of(english)
    assert [c["metadata"] for c in chinese] == [c["metadata"] for c in english]
    prose = [source_of(c) for c in chinese if c["cell_type"] == "markdown"]
    assert {t for t in prose if not re.search(HAN, t)} <= {"YOUR ANSWER HERE"}
    assert "语言模型" in prose[0]
    assert "解答</a>" not in str(prose)
    assert ("0.989" in str(prose)) == (nbgrader and name == GATE)
