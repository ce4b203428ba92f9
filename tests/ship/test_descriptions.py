"""The manual page, shell completion and AppStream metadata."""

import os
import re
import subprocess

import pytest

from places import BUILD, ROOT

DATA = BUILD / "data"


def run(*words):
    env = os.environ | {"LC_ALL": "C.UTF-8", "MANWIDTH": "200"}
    return subprocess.run(words, env=env, check=True, capture_output=True, text=True)


@pytest.mark.native
def test_the_manual_has_every_option_of_help(spritedye):
    manual = run("man", "--warnings", "-l", DATA / "spritedye.1")
    assert manual.stderr == ""
    commands = re.findall(r"^  ([a-z-]+)  ", spritedye("--help").stdout, re.M)
    assert {"bake", "palette", "extrude"} < set(commands)
    for command in commands:
        for option in re.findall(r"^  .{4}(--[a-z-]+)", spritedye(command, "--help").stdout, re.M):
            assert option in manual.stdout


@pytest.mark.parametrize(
    "line, offered",
    [
        ("ex", "export extrude"),
        ("bake --rg", "--rgba"),
        ("export -t godot", "godot3 godot4"),
        ("export --target = swap", "swap-rows swap-columns"),
    ],
)
def test_bash_completes(line, offered):
    script = 'source "$0"; COMP_WORDS=(spritedye "$@"); COMP_CWORD=$#; _spritedye'
    script += '; echo "${COMPREPLY[@]}"'
    words = run("bash", "-c", script, DATA / "spritedye", *line.split()).stdout.split()
    assert sorted(words) == sorted(offered.split())


def test_zsh_reads_its_completion():
    assert run("zsh", "-n", DATA / "_spritedye").stderr == ""


def test_appstream_metadata_is_valid():
    (metadata,) = (ROOT / "data").glob("*.metainfo.xml")
    done = subprocess.run(
        ["appstreamcli", "validate", "--no-net", metadata], capture_output=True, text=True
    )
    assert not re.search(r"^E: ", done.stdout, re.M), done.stdout
    assert "Validation" in done.stdout


def test_all_files_give_one_version(spritedye):
    version = spritedye("--version").stdout.split()[1]
    assert f"spritedye ({version})" in (ROOT / "debian/changelog").read_text()
    assert f'<release version="{version}"' in next((ROOT / "data").glob("*.xml")).read_text()
