import enum
from collections.abc import Callable

class InputError(ValueError): ...

class OptionKind(enum.Enum):
    flag = 0
    whole_number = 1
    number = 2
    text = 3
    list = 4

class OptionDescription:
    name: str
    kind: OptionKind
    value_name: str
    fallback: str
    help: str
    group: str

class TaskDescription:
    name: str
    arguments: str
    summary: str
    details: str
    options: list[OptionDescription]

class Listener:
    def __init__(
        self,
        note: Callable[[str], None] | None = None,
        warning: Callable[[str], None] | None = None,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> None: ...

class Frame:
    def __init__(self, stream: object, factors: list[str]) -> None: ...

class Call:
    task: str
    arguments: list[str]
    options: dict[str, str]
    models: dict[str, str]
    def set_tables(self, key: str, frames: dict[str, Frame]) -> None: ...

class Table:
    def __len__(self) -> int: ...
    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...

class Answer:
    task: str
    models: dict[str, str]
    remarks: list[str]
    refusal: str
    table_names: list[str]
    def table(self, name: str) -> Table: ...
    def as_text(self, most_rows: int = 20) -> str: ...
    def as_page(self) -> str: ...

def version() -> str: ...
def tasks() -> list[TaskDescription]: ...
def run(call: Call, listener: Listener) -> Answer: ...
def save_model(text: str, path: str) -> None: ...
def load_model(path: str) -> str: ...
