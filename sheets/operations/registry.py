from typing import Annotated

from pydantic import Field

from sheets.forms import Operations
from sheets.writes import Seat

Change = Annotated[int, Field(ge=-999, le=999)]
Amount = Annotated[int, Field(ge=1, le=999)]
Remark = Annotated[str, Field(max_length=300)]
Short = Annotated[str, Field(max_length=120)]

# An operation returns what to say in the history, or a page to go to.
play: Operations[Seat] = Operations()  # for the owner, a GM, or a player who is lent the character
own: Operations[Seat] = Operations()  # for the owner alone
