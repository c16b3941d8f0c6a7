"""The manual's commands run, its links lead somewhere, and its command reference is current."""

import os
import re
import runpy
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/bin/prognosa"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
USES_THE_PROGRAM = re.compile(r"^\s*(prognosa|curl) ", re.MULTILINE)
INSTALLS_OR_BUILDS = re.compile(r"^\s*(\./dev|\.ci/run|micromamba|pip|R CMD)\b", re.MULTILINE)

# A reader leaves `serve` running and goes to another terminal. Here it runs behind the script, on any free port of
# loopback, and curl is sent there and nowhere else.
SHELL = r"""
set -euo pipefail
shopt -s inherit_errexit
server= address=

stop_server() {
  [[ $server ]] || return 0
  kill "$server"
  wait "$server"
  server= address=
}

prognosa() {
  echo "+ prognosa $*" >&2
  if [[ $1 != serve ]]; then
    "$PROGRAM" "$@"
    return
  fi
  stop_server
  exec {announcements}< <(exec "$PROGRAM" "$@" --port 0)
  server=$!
  read -r -u "$announcements" announcement
  [[ $announcement =~ http://(127\.0\.0\.1:[0-9]+) ]]
  address=${BASH_REMATCH[1]}
}

curl() {
  echo "+ curl $*" >&2
  [[ $address && $1 == localhost:8765/* ]]
  command curl --disable --silent --show-error --fail --noproxy '*' "$address/${1#*/}" "${@:2}"
}
"""


def name_of(page):
    return str(page.relative_to(ROOT))


def shell_blocks(page):
    return [code for language, code in FENCED.findall(page.read_text()) if language == "sh"]


def script_of(page):
    return "".join(code for code in shell_blocks(page) if not INSTALLS_OR_BUILDS.search(code))


def run(script, folder):
    """Runs the script as from the root of a checkout, and gives its exit status and standard error."""
    (folder / "examples").symlink_to(ROOT / "examples")
    with subprocess.Popen(
        ["bash", "-c", f"{SHELL}{script}stop_server"],
        cwd=folder,
        env=os.environ | {"PROGRAM": str(PROGRAM)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=(log := (folder / "stderr.log").open("w")),
        process_group=0,
    ) as shell:
        try:
            status = shell.wait(timeout=300)
        finally:
            log.close()
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)  # a server that a failed script left
    return status, (folder / "stderr.log").read_text()


def prose_of(page):
    return FENCED.sub("", page.read_text())


def anchors_of(page):
    """As GitHub makes them: a repeated heading gets a number."""
    anchors = set()
    for heading in re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE):
        anchor = stem = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in anchors:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        anchors.add(anchor)
    return anchors


def relative_links(page):
    links = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    return [link for link in links if not re.match(r"\w+:", link)]


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", [page for page in PAGES if script_of(page)], ids=name_of)
def test_a_pages_commands_run(page, tmp_path):
    status, errors = run(script_of(page), tmp_path)
    assert status == 0, errors


@pytest.mark.parametrize(
    "script",
    [
        "prognosa check nowhere\nprognosa --version\n",
        "prognosa serve nowhere.model\n",
        "prognosa serve\ncurl localhost:8765/nowhere\n",
        "curl localhost:8765/health\n",
    ],
)
def test_a_failing_command_is_noticed(script, tmp_path):
    assert run(script, tmp_path)[0] != 0


def test_no_command_escapes_in_a_block_that_is_not_run():
    escaped = [
        (name_of(page), code)
        for page in PAGES
        for language, code in FENCED.findall(page.read_text())
        if USES_THE_PROGRAM.search(code) and (language != "sh" or INSTALLS_OR_BUILDS.search(code))
    ]
    assert escaped == []


def test_links_lead_somewhere():
    broken = [
        (name_of(page), link) for page in PAGES for link in relative_links(page) if not leads_somewhere(page, link)
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {ROOT / link.partition("#")[0] for link in relative_links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/*.md")) - listed == set()


def test_the_command_reference_is_current():
    generator = runpy.run_path(ROOT / "python/declare_commands.py")
    assert generator["TARGET"].read_text() == generator["page"](PROGRAM), "Run ./dev declarations"
