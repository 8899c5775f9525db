"""The docs name only files and headings that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FOLDERS = "dicekeeper|web|table|vision|engine|firmware_bridge|models|tests"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_path_leads_somewhere(page):
    text = page.read_text("utf-8")
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    paths = re.findall(rf"`((?:{FOLDERS})/[a-z_/.-]*)`", text)
    assert [path for path in paths if "pig" not in path and not (ROOT / path).exists()] == []


def test_every_file_in_the_table_of_changes_exists():
    text = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    rows = re.findall(r"\| `([a-z_/]+/)`: (.*) \|", text)
    files = [folder + name for folder, names in rows for name in re.findall("`(.*?)`", names)]
    assert len(files) > 40
    assert [file for file in files if not (ROOT / file).is_file()] == []
