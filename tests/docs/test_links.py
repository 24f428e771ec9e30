"""Every relative link of every Markdown page leads to a file, and to a heading if it names one."""

import re
import unittest
from urllib.parse import unquote

from pages import PAGES
from readme import without_code_blocks
from sample_support import ROOT, SAMPLES


def links(page):
    prose = re.sub(r"`[^`\n]*`", "code", without_code_blocks(page.read_text()))
    targets = re.findall(r"\]\(([^)\s]+)\)", prose)
    return [target for target in targets if not re.match(r"\w+:", target)]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", without_code_blocks(page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Links(unittest.TestCase):
    def test_links_resolve(self):
        found = [(page, link) for page in PAGES for link in links(page)]
        self.assertTrue(found)
        for page, link in found:
            with self.subTest(str(page.relative_to(ROOT)), link=link):
                name, _, anchor = unquote(link).partition("#")
                target = page.parent / name if name else page
                self.assertTrue(target.exists())
                if anchor and target.suffix == ".md":
                    self.assertIn(anchor, anchors(target))

    def test_a_samples_links_survive_copying_it(self):
        for sample in (*SAMPLES, "hipify_demo"):
            for link in links(ROOT / sample / "README.md"):
                self.assertNotIn("..", link, sample)


if __name__ == "__main__":
    unittest.main()
