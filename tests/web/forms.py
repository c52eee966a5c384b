"""Finding a page's forms, and sending them as a browser would: with what is in them, and nothing else."""

import io
import re
from dataclasses import dataclass, field
from urllib.parse import urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup, Comment
from jinja2 import FunctionLoader
from werkzeug.datastructures import MultiDict

from daystone.text.language import languages
from tests.web.site import Visitor

# Wherever a template writes a button that sends a form, itself or through a macro.
_BUTTON = re.compile(r'<button(?![^>]*type="button")|\{\{ (?:part\.|show\.)?(?:action|change)\(')


def parsed(response):
    return BeautifulSoup(response.text, "html.parser")


def fields_of(button):
    form, fields = button.find_parent("form"), MultiDict()
    for it in form.select(":is(input, textarea, select, button)[name]:not([disabled])"):
        if it.name == "textarea":
            fields.add(it["name"], it.text.removeprefix("\n"))
        elif it.name == "select":
            option = it.select_one("[selected]") or it.option
            fields.add(it["name"], option.get("value", option.text))
        elif it.get("type") == "checkbox":
            fields.update({it["name"]: it.get("value", "on")} if it.has_attr("checked") else {})
        elif it is button or (it.name == "input" and it.get("type") != "file"):
            fields.add(it["name"], it.get("value", ""))
    return fields


@dataclass
class Tally:
    """A button counts once for where it is written, and once for each change that it asks of a view."""

    found: set = field(default_factory=set)
    pressed: set = field(default_factory=set)

    def watch(self, app):
        """Has each template say where its buttons are written, so that one which no page shows is missed."""
        loader = app.jinja_env.loader

        def marked(name):
            lines = loader.get_source(app.jinja_env, name)[0].splitlines()
            return "\n".join(
                _BUTTON.sub(lambda it, at=at: f"<!--{name}:{at}:{it.start()}-->{it[0]}", line)
                for at, line in enumerate(lines, 1)
            )

        for name in loader.list_templates():
            self.found.update(re.findall(f"<!--({name}:.*?)-->", marked(name)))
        self.found.update(it.endpoint for it in app.url_map.iter_rules() if "POST" in it.methods)
        app.jinja_env.loader = FunctionLoader(marked)


class Tab:
    """One tab of a browser without scripts."""

    def __init__(self, service, visitor=None, tally=None, language="en"):
        self.service, self.visitor = service, visitor or Visitor(service)
        self.tally, self.language = tally or Tally(), language

    def open(self, address):
        response = self.visitor.get(address)
        return self.open(response.location) if response.status_code == 303 else self._show(response)

    @property
    def text(self):
        return " ".join(self.page.main.get_text(" ").split())

    @property
    def notice(self):
        shown = self.page.select_one("main > .notice[role]:not([hidden])")
        return " ".join(shown.get_text(" ").split()) if shown else ""

    def links(self, start="/"):
        found = (urljoin(self.address, it["href"]) for it in self.page.select("a[href]"))
        return list(dict.fromkeys(it for it in found if it.startswith(start)))

    def follow(self, words):
        return self.open(urljoin(self.address, self._closest("a[href]", words, "")["href"]))

    def press(self, label, typed=None, near=""):
        """`label` names a text of the page. Of several such buttons, the one closest to the words `near`."""
        typed, words = typed or {}, languages()[self.language].page.get(label, label)
        button = self._closest("form button", words, near, typed)
        form, fields = button.find_parent("form"), fields_of(button)
        for name, value in typed.items():
            fields.setlist(name, [] if value is None else value if isinstance(value, list) else [value])
        assert all(fields.get(it["name"]) for it in form.select("[required]"))
        self.tally.pressed |= self._names_of(button)
        self._sent = form.get("method"), self._action(form), fields
        return self.send_again()

    def send_again(self):
        """As after a second tap, or a reload."""
        method, address, fields = self._sent
        if method != "post":
            return self.open(f"{urlsplit(address).path}?{urlencode(fields)}")
        sent = MultiDict(
            (name, (io.BytesIO(it[1]), it[0]) if isinstance(it, tuple) else re.sub("\r?\n", "\r\n", it))
            for name, it in fields.items(multi=True)
        )
        return self._show(self.visitor.post(address, data=sent))

    def _show(self, response):
        self.response, self.status = response, response.status_code
        if response.mimetype == "text/html":
            self.page, self.address = parsed(response), response.request.full_path.rstrip("?")
            for button in self.page.select('form button:not([type="button"])'):
                self.tally.found |= (names := self._names_of(button))
                # A form with an id belongs to a script.
                self.tally.pressed |= names if button.find_parent("form", id=True) else set()
        return self

    def _action(self, form):
        return urljoin(self.address, form.get("action", ""))

    def _names_of(self, button):
        form = button.find_parent("form")
        before_form = next((it for it in form.previous_siblings if str(it).strip()), None)
        names = {str(it) for it in (button.previous_sibling, before_form) if isinstance(it, Comment)}
        if form.get("method") == "post":
            routes = self.service.app.url_map.bind("localhost")
            endpoint, _ = routes.match(urlsplit(self._action(form)).path, "POST")
            names |= {endpoint, f"{endpoint} {fields_of(button).get('change', '')}".strip()}
        return names

    def _closest(self, selector, words, near, typed=()):
        label = re.compile(re.sub(r"\\\{\w+\\\}", ".+", re.escape(words)))
        found = [
            it
            for it in self.page.select(selector)
            if label.fullmatch(it.get("aria-label") or next(it.stripped_strings, ""))
            and all(it.find_parent("form").select(f'[name="{name}"]:not([type="hidden"])') for name in typed)
        ]
        around = [
            (len(holder.text), at)
            for at, it in enumerate(found)
            for holder in (it, *it.parents)
            if near in holder.text
        ]
        assert around, f"Nothing says “{words}” near “{near}” at {self.address}: {self.text}"
        return found[min(around)[1] if near else 0]
