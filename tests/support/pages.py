"""Reading the pages that `explain` writes."""

import re
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

HOSTILE = '</text></svg><script>document.title="run"</script><img src=x>&amp;'


def words_of(path):
    body = re.sub(r"<(svg|style).*?</\1>", "", Path(path).read_text(encoding="utf-8"), flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"</?(b|a)\b[^>]*>", "", body).replace("<", " <")).split())


class Elements(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.found = []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.found if attribute in attrs]
