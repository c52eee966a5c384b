"""Apple Journal's export: a page for each entry."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup

from daystone.exchange.file_dates import date_in_name
from daystone.exchange.import_files import ImportFile
from daystone.exchange.plain import from_html
from daystone.exchange.record import Found, record_of
from daystone.exchange.written_dates import whole_date


def recognises(page: BeautifulSoup) -> bool:
    return page.find(class_="pageHeader") is not None


def read(file: ImportFile, page: BeautifulSoup) -> Iterator[Found]:
    header = page.find(class_="pageHeader")
    assert header
    written, named = header.extract().get_text(" ", strip=True), date_in_name(file.base_name)
    # The header is in the phone's language, and the file's name in digits.
    when = whole_date(written) or (named[0] if named else written)
    struck = _struck_classes(page)
    assets = [asset.extract() for asset in page.find_all(class_="gridItem")]
    feelings = [asset for asset in assets if "assetType_stateOfMind" in asset.get_attribute_list("class")]
    labels = (asset.find(class_="gridItemOverlayHeader") for asset in feelings)
    mood = ", ".join(label.get_text(" ", strip=True) for label in labels if label)
    # Its paragraphs and its `bodyText` overlap, so the text is all that is left once the rest is taken out.
    for unspoken in page.find_all(["head", "style", "script"]):
        unspoken.extract()
    original = (page.body or page).decode_contents()
    # The question that the app asked is not something that the owner said.
    for prompt in page.find_all(class_="reflectionPrompt"):
        prompt.extract()
    plain = from_html((page.body or page).decode_contents(), struck_classes=struck)
    plain.attachments += len(assets) - len(feelings)
    yield record_of(file.place, when, plain, original, mood=mood)


def _struck_classes(page: BeautifulSoup) -> set[str]:
    """Its style sheet has rules such as `span.s3 {text-decoration: line-through}`."""
    rules = (rule.partition("{") for sheet in page.find_all("style") for rule in sheet.get_text().split("}"))
    struck = (selectors for selectors, _, style in rules if "line-through" in style)
    return {name for selectors in struck for name in re.findall(r"\.([\w-]+)", selectors)}
