"""Writes docs/commands.md from the program's help, which is made from the tasks' declarations."""

import re
import subprocess
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
TARGET = ROOT / "docs/commands.md"
WIDTH = 120
MODEL_OPTIONS = "Options of the models"
HEAD = """\
# Commands

<!-- `./dev declarations` writes this page from the tasks' declarations, so do not edit it. -->

`prognosa COMMAND --help` gives the same, with examples. A duration is days, or has a suffix: `d`, `w`, `m` or `y`.
[Studies](studies.md#output) has the output formats and exit statuses."""


class Option(NamedTuple):
    group: str
    form: str
    help: str


class Command(NamedTuple):
    name: str
    summary: str
    usage: str
    details: list[str]  # paragraphs, and lists of choices
    options: list[Option]


Takers = dict[Option, list[str]]  # the commands that take each option


def help_of(program: Path, *words: str) -> str:
    return subprocess.run([program, *words, "--help"], check=True, capture_output=True, text=True).stdout


def options_in(block: str) -> list[Option]:
    title, *lines = re.sub(r"\n {8,}", " ", block).splitlines()
    options = []
    for line in lines:
        parts = re.fullmatch(r"  ((?:-\w, )?--\S+(?: \S+)?) +(.*)", line)
        if parts is None:
            raise ValueError(f"not an option: {line}")
        options.append(Option(title.removesuffix(":"), parts[1], parts[2]))
    return options


def read_command(program: Path, name: str) -> Command:
    summary, usage, *blocks = help_of(program, name).split("\n\n")
    groups = [block for block in blocks if re.match(r".*:\n  -", block)]
    details = blocks[: blocks.index(groups[0])]
    options = [option for group in groups for option in options_in(group)]
    return Command(name, summary, usage.removeprefix("Usage: "), details, options)


def marked(text: str) -> str:
    """Plain text as Markdown, with options in code."""
    return re.sub(r"--[a-z][\w-]*", r"`\g<0>`", re.sub(r"[*<\[]", r"\\\g<0>", text))


def filled(text: str) -> str:
    return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False)


def table(header: tuple[str, str], rows: list[tuple[str, str]]) -> str:
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in [header, ("---", "---"), *rows]
    )


def link(heading: str) -> str:
    anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
    return f"[{heading}](#{anchor})"


def is_of_models(option: Option) -> bool:
    return option.group.startswith("For ") and "every" not in option.group


def by_group(options: list[Option]) -> dict[str, list[Option]]:
    groups = defaultdict(list)
    for option in options:
        groups[option.group].append(option)
    return groups


def detail_of(block: str, command: Command, commands: list[Command]) -> str:
    title, *lines = block.splitlines()
    if not (lines and lines[0].startswith(" ")):
        return filled(marked(" ".join(block.split())))
    first = next(other for other in commands if block in other.details)
    if first is not command:
        return f"{title} those of {link(first.name)}."
    choices = [line.split(maxsplit=1) for line in lines]
    return table((title.removesuffix(":").lower(), "meaning"), [(f"`{name}`", marked(text)) for name, text in choices])


def command_section(command: Command, commands: list[Command], shared: Takers) -> list[str]:
    blocks = [f"## {command.name}", f"`{command.usage}`", command.summary]
    blocks += [detail_of(block, command, commands) for block in command.details]
    for group, options in by_group([option for option in command.options if option not in shared]).items():
        blocks.append(table((group, "meaning"), [(f"`{option.form}`", marked(option.help)) for option in options]))
    headings = [
        MODEL_OPTIONS if is_of_models(option) else option.group for option in command.options if option in shared
    ]
    return [*blocks, filled(f"Shared options: {', '.join(map(link, dict.fromkeys(headings)))}.")]


def shared_table(title: str, options: list[Option], shared: Takers, usual: list[str]) -> str:
    def meaning(option: Option) -> str:
        scope = "" if shared[option] == usual else f" Only in {', '.join(shared[option])}."
        return marked(option.help) + scope

    return table((title, "meaning"), [(f"`{option.form}`", meaning(option)) for option in options])


def shared_sections(commands: list[Command], shared: Takers) -> list[str]:
    sections = defaultdict(list)
    for option in shared:
        sections[MODEL_OPTIONS if is_of_models(option) else option.group].append(option)
    blocks = ["## Shared options"]
    for heading, options in sections.items():
        names = [command.name for command in commands if any(command.name in shared[option] for option in options)]
        blocks.append(f"### {heading}")
        if len(names) < len(commands):
            blocks.append(filled(f"In {', '.join(names)}."))
        for group, members in by_group(options).items():
            blocks.append(shared_table("option" if group == heading else group, members, shared, names))
    return blocks


def page(program: Path) -> str:
    commands = [read_command(program, name) for name in re.findall(r"^  (\S+)", help_of(program), re.MULTILINE)]
    takers: Takers = defaultdict(list)
    for command in commands:
        for option in command.options:
            takers[option].append(command.name)
    shared = {option: names for option, names in takers.items() if len(names) > 1}
    contents = filled(", ".join(link(command.name) for command in commands) + f", and {link('Shared options')}.")
    sections = [block for command in commands for block in command_section(command, commands, shared)]
    return "\n\n".join([HEAD, contents, *sections, *shared_sections(commands, shared)]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(page(ROOT / "build/bin/prognosa"))
