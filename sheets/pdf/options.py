"""The ways to print."""

from typing import Literal

from pydantic import BaseModel

Layout = Literal["full", "one-page", "cards", "large", "blank"]
Paper = Literal["letter", "a4"]


class Options(BaseModel):
    layout: Layout = "full"
    paper: Paper = "letter"
    state: Literal["current", "fresh"] = "current"
    reminders: bool = False
