"""flomo's export: one page with every memo."""

from collections.abc import Iterator

from bs4 import BeautifulSoup

from daystone.exchange.import_files import ImportFile
from daystone.exchange.plain import from_html
from daystone.exchange.record import Found, record_of


def recognises(page: BeautifulSoup) -> bool:
    return page.select_one(".memo .time") is not None


def read(file: ImportFile, page: BeautifulSoup) -> Iterator[Found]:
    memos = page.find_all(class_="memo")
    # A memo that was never closed holds all those after it.
    for memo in reversed(memos):
        if memo.parent is not memos[0].parent:
            memo.extract()
    for memo in memos:
        time = memo.find(class_="time")
        # The second is what flomo heard in a voice memo.
        original = "\n".join(
            part.decode_contents() for part in memo.find_all(class_=["content", "audio-player__content"])
        )
        plain = from_html(original)
        plain.attachments = len(memo.find_all(["img", "audio", "video"]))
        yield record_of(file.line(memo.sourceline or 1), time.get_text() if time else "", plain, original)
