"""Scripts get their words from the templates, where they can be translated."""

import re

from app.resources import STATIC, TEMPLATES

COMMENT = re.compile(r"/\*.*?\*/|(?<!:)//[^\n]*|new DOMException\([^\n]*", re.DOTALL)
SENTENCE = re.compile(r"""["`][A-Z][a-z]+(?:[ ,][^"`\n]*|[.!…:])["`]""")
SCRIPTS = [COMMENT.sub("", path.read_text()) for path in STATIC.rglob("*.js") if "vendor" not in path.parts]


def test_no_script_holds_a_sentence():
    assert [sentence for script in SCRIPTS for sentence in SENTENCE.findall(script)] == []


def test_the_templates_have_just_the_words_that_scripts_ask_for():
    asked = {name for script in SCRIPTS for name in re.findall(r'(?:words\(|remark: )"([\w-]+)"', script)}
    pages = "".join(path.read_text() for path in TEMPLATES.rglob("*.html"))
    assert sorted(re.findall(r'data-words="([\w-]+)"', pages)) == sorted(asked)
