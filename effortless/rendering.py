"""Jinja, without the work at each call and each value that our templates have no use for."""

import re
from collections.abc import Callable, MutableMapping
from typing import Any

import markupsafe
from jinja2 import Environment, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context

_is_special = re.compile("[&<>'\"]").search


def escape(value: object) -> str:
    """The same text as Jinja's own gives. Most values hold nothing to escape."""
    if type(value) is markupsafe.Markup or (type(value) is str and not _is_special(value)):
        return value
    # A plain Undefined is an `if` with no `else`.
    return str(value) if type(value) in (int, Undefined) else markupsafe.escape(value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")


class _Context(Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **kwargs: Any,
    ) -> Any:
        """So `pass_context` works for filters and tests, but not for what a template calls."""
        return function(*args, **kwargs)


class LeanEnvironment(Environment):
    code_generator_class = _Generator
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # Jinja's ChainMap is walked key by key at every import.
        return {**self.globals, **(d or {})}
