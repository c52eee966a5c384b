import re

from daystone.diary.entry import Utterance
from tests.fakes import at


def test_a_search_says_how_many_it_found_and_pages_through_them_all(service, visitor):
    with service.opened() as session:
        for number in range(65):
            time, text = ("01-10", "Tea {} with May.") if number < 40 else ("05-10", "Tea {} alone.")
            session.diary.entries.add(Utterance(text.format(number), "en", at(f"2020-{time}T12:00")))

    def seen(query):
        pages = [visitor.post("/search", {"query": query}).text]
        while following := re.search('href="([^"]+)" rel="next"', pages[-1]):
            pages.append(visitor.get(following[1]).text)
        text = "".join(pages)
        return sorted(map(int, re.findall(r">Tea (\d+) ", text))), set(re.findall("<h2>(.+?)</h2>", text))

    assert seen("tea") == (list(range(65)), {"Entries with those words: 65"})
    assert seen("May") == (list(range(40)), {"Entries with those words: 40"})
    assert seen("May 2020") == (list(range(40, 65)), {"Entries from that time: 25"})
    assert all(visitor.get(f"/search?page={page}").text.count(">Tea ") == 25 for page in ("0", "99", "x"))
