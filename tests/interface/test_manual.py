import re

from keyx.support.paths import APP_ROOT


def test_the_index_lists_every_page_of_the_manual():
    _, index = (APP_ROOT / "README.md").read_text(encoding="utf-8").split("\n## Manual\n")
    assert set(re.findall(r"\]\(docs/([\w.]+)", index)) == {page.name for page in APP_ROOT.glob("docs/*.md")}
