"""The lean environment must write exactly what Jinja's own does."""

from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import Environment
from markupsafe import Markup

from effortless.rendering import LeanEnvironment

SOURCE = """
{% macro tag(text, title="") %}<b title="{{ title }}">{{ text }}{{ caller() if caller }}</b>
{% endmacro %}
{% set kept %}{{ value }}{% endset %}
{% block main %}{% for one in [value, kept, value ~ kept] %}
  {{ one }} {{ one if loop.last }} {{ tag(one, title=one) }} {% call tag(1) %}{{ one }}{% endcall %}
{% endfor %}{% endblock %}
"""
OURS, JINJAS = (e(autoescape=True).from_string(SOURCE) for e in (LeanEnvironment, Environment))
TEXT = st.text("ab é\n<>&'\"")


@settings(derandomize=True, database=None, deadline=None)
@given(TEXT | TEXT.map(Markup) | st.integers() | st.booleans() | st.none() | st.lists(TEXT))
def test_any_value_is_escaped_as_jinja_escapes_it(value):
    assert OURS.render(value=value) == JINJAS.render(value=value)
