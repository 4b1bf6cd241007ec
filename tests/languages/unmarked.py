"""Finds the words in a template that are not marked for translation, whether or not any tour shows them."""

import re
from html import unescape

from jinja2 import nodes

from app.platform.web.words import LOADER, drawn

_GETTEXT = {"_", "gettext", "ngettext", "pgettext", "npgettext"}
_READ_ATTRIBUTE = re.compile(r'\b(?:aria-label|title|placeholder|alt|data-(?:share|meanwhile))="([^"]*)"')
_NOT_PROSE = re.compile(r'<(kbd|code)\b.*?</\1>|<(?:[^>"]|"[^"]*")*>|Idle Year|\S+="[^"]*"', re.DOTALL)
_WORD = re.compile(r"(?<![\w/.-])[A-Za-z][a-z]+(?![\w/]|-\w+$)")  # Not a card, or part of an address.
_LOOKS_LIKE_PROSE = re.compile(r"^[A-Z][a-z]{2,}\b|[a-z]’|[a-z][.:!?]( |$)|[a-z], [a-z]|^[,·] [a-z]")


def unmarked(name):
    """Each piece of text or string in that template that a person would read."""
    templates = drawn().templates
    text, found = [], []

    def walk(node):
        if isinstance(node, nodes.TemplateData):
            text.append(node.data)
        elif isinstance(node, nodes.Const):
            if isinstance(node.value, str) and _LOOKS_LIKE_PROSE.search(node.value):
                found.append(node.value)
        elif isinstance(node, nodes.Call) and getattr(node.node, "name", "") in _GETTEXT:
            text.append(" ")
            for keyword in node.kwargs:
                walk(keyword)
        else:
            is_of_classes = isinstance(node, nodes.Block) and node.name.endswith("_class")
            for child in () if is_of_classes else node.iter_child_nodes():
                walk(child)

    walk(templates.parse(LOADER.get_source(templates, name)[0]))
    markup = "".join(text)
    pieces = [*_READ_ATTRIBUTE.findall(markup), *_NOT_PROSE.sub("\n", markup).splitlines()]
    return found + [each.strip() for each in pieces if _WORD.search(unescape(each).replace("Idle Year", ""))]
