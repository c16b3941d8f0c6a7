import enum
from collections.abc import Callable
from typing import Any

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

class Partition:
    def __init__(self, call: Call, guests: list[str], usual_units: dict[str, str]) -> None: ...

def run_partition(partition: Partition, listener: Listener) -> Answer: ...
def fit_partitions(witnesses: Partition, cluster: object, listener: Listener) -> Answer: ...
def survey_partition(partition: Partition, question: bytes) -> bytes: ...
def sum_rows(rows: bytes, question: bytes) -> Any: ...
def run_with_workers(call: Call, workers: object, count: int, listener: Listener) -> Answer: ...
def fit_job(call: Call, job: bytes) -> bytes: ...
