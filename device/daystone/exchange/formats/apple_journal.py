"""Apple Journal's export: a page for each entry."""

from collections.abc import Iterator

from bs4 import BeautifulSoup

from daystone.exchange.plain import from_html
from daystone.exchange.record import Found, record_of
from daystone.exchange.source import File


def recognises(page: BeautifulSoup) -> bool:
    return page.find(class_="pageHeader") is not None


def read(file: File, page: BeautifulSoup) -> Iterator[Found]:
    header = page.find(class_="pageHeader")
    assert header
    when = header.extract().get_text(" ", strip=True)
    assets = [asset.extract() for asset in page.find_all(class_="gridItem")]
    feelings = [asset for asset in assets if "assetType_stateOfMind" in asset.get_attribute_list("class")]
    labels = (asset.find(class_="gridItemOverlayHeader") for asset in feelings)
    mood = ", ".join(label.get_text(" ", strip=True) for label in labels if label)
    # Its paragraphs and its `bodyText` overlap, so the text is all that is left once the rest is taken out.
    for unspoken in page.find_all(["head", "style", "script"]):
        unspoken.extract()
    original = (page.body or page).decode_contents()
    plain = from_html(original)
    plain.attachments += len(assets) - len(feelings)
    yield record_of(file.place, when, plain, original, mood=mood)
