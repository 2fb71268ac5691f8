"""Named operations whose arguments come from a form, checked by their own annotations."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar, get_origin, get_type_hints

from django.http import HttpRequest, QueryDict
from pydantic import BaseModel, ValidationError, create_model

from rules.errors import Refusal
from rules.words import capital

Subject = TypeVar("Subject")
Model = TypeVar("Model", bound=BaseModel)
Function = TypeVar("Function", bound=Callable[..., Any])

COMPLAINTS = {
    "missing": "is needed",
    "int_parsing": "must be a whole number, not “{input}”",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "string_too_long": "takes at most {max_length} characters",
    "too_long": "takes at most {max_length}",
    "literal_error": "must be {expected}",
}


def clean(text: str) -> str:
    # PostgreSQL cannot store NUL, and browsers send line breaks as CR LF.
    return text.replace("\0", "").replace("\r\n", "\n").strip()


def submitted(request: HttpRequest) -> QueryDict:
    """The posted form. A button may carry more fields in its value, under the name `do`."""
    data = request.POST.copy()
    for name, values in QueryDict(request.POST.get("do", "")).lists():
        data.setlist(name, values)
    return data


def parse(model: type[Model], data: QueryDict) -> Model:
    """A field left empty takes its default. A nested model reads the same flat form."""
    values: dict[str, Any] = {}
    for name, field in model.model_fields.items():
        sent = [text for text in map(clean, data.getlist(name)) if text]
        if inspect.isclass(field.annotation) and issubclass(field.annotation, BaseModel):
            values[name] = parse(field.annotation, data)
        elif get_origin(field.annotation) in (list, tuple):
            values[name] = sent
        elif sent:
            values[name] = sent[-1]
    return validated(model, values)


def validated(model: type[Model], values: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Refusal(complaint(error)) from error


def complaint(error: ValidationError) -> str:
    fault = error.errors()[0]
    field = " ".join(str(part) for part in fault["loc"] if isinstance(part, str))
    facts = {**fault.get("ctx", {}), "input": str(fault["input"])[:40]}
    known = COMPLAINTS.get(fault["type"])
    said = known.format_map(facts) if known else f"is not right: {fault['msg'].lower()}"
    return f"{capital(field.replace('_', ' ')) or 'That'} {said}."


class Operations(Generic[Subject]):
    """A registry. The form's `op` field names the function; its first argument is the subject."""

    def __init__(self) -> None:
        self.functions: dict[str, Callable[..., Any]] = {}
        self._models: dict[str, type[BaseModel]] = {}

    def __call__(self, function: Function) -> Function:
        self.functions[function.__name__] = function
        return function

    def arguments(self, name: str) -> type[BaseModel]:
        if name not in self._models:
            function = self.functions[name]
            hints = get_type_hints(function, include_extras=True)
            fields: dict[str, Any] = {
                p.name: (hints[p.name], ... if p.default is p.empty else p.default)
                for p in list(inspect.signature(function).parameters.values())[1:]
            }
            self._models[name] = create_model(name, **fields)
        return self._models[name]

    def run(self, subject: Subject, data: QueryDict) -> Any:
        name = data.get("op", "")
        if name not in self.functions:
            raise Refusal("That is not something that this page can do.")
        return self.functions[name](subject, **dict(parse(self.arguments(name), data)))
