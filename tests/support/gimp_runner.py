"""Real GIMP, run on Script-Fu."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from places import BUILD

MAJOR = os.environ.get("SPRITEDYE_GIMP", "2")


def ask_pkg_config(question):
    return subprocess.check_output(["pkg-config", question, f"gimp-{MAJOR}.0"], text=True).strip()


VERSION = ".".join(ask_pkg_config("--modversion").split(".")[:2])
SUPPORT = Path(__file__).parent
LONGEST_LITERAL = 250  # characters, of up to four bytes


def quote(text):
    """A Scheme string. A long one comes in pieces, as a literal holds only 1,024 bytes."""
    text = str(text)
    if len(text) > LONGEST_LITERAL:
        starts = range(0, len(text), LONGEST_LITERAL)
        return f"(string-append {' '.join(quote(text[at:][:LONGEST_LITERAL]) for at in starts)})"
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Answers(dict):
    """What a script said, by key. Its log is all that GIMP printed."""

    log = ""


class Gimp:
    def __init__(self, home):
        self.home = home
        self.profile = home / "profile"
        plug_in = self.profile / "plug-ins" / "spritedye"
        plug_in.mkdir(parents=True)
        (self.profile / "gradients").mkdir()
        (self.profile / "palettes").mkdir()
        shutil.copy(BUILD / "plugin" / f"gimp-{MAJOR}" / "spritedye", plug_in)
        modules = home / ".local/share/gegl-0.4/plug-ins"
        modules.mkdir(parents=True)
        shutil.copy(BUILD / "gegl/spritedye.so", modules)
        unused = ["brush", "dynamics", "pattern", "mypaint-brush", "tool-preset"]
        self.link_own_plug_ins()
        (self.profile / "gimprc").write_text(
            '(plug-in-path "${gimp_dir}/plug-ins")\n(module-path "")\n'
            + "".join(f'({name}-path "")\n({name}-path-writable "")\n' for name in unused)
        )

    def link_own_plug_ins(self):
        """GIMP asks each plug-in in a new profile what it does, which takes long for all it has."""
        library = ask_pkg_config("--variable=gimplibdir")
        for name in ["script-fu", "file-png"]:
            own = Path(library, "plug-ins", name)
            (self.profile / "plug-ins" / name).symlink_to(own)

    def environment(self):
        return os.environ | {
            "HOME": str(self.home),
            "XDG_DATA_HOME": str(self.home / ".local/share"),
            f"GIMP{MAJOR}_DIRECTORY": str(self.profile),
            "LC_ALL": "C.UTF-8",
            "LANGUAGE": "",
            "SPRITEDYE_LOCALE_DIR": str(BUILD / "po"),
        }

    def batch_options(self, script_path):
        """Options that load the prelude and a script, for GIMP with or without windows."""
        files = [SUPPORT / f"gimp-{MAJOR}.scm", SUPPORT / "prelude.scm", script_path]
        loads = " ".join(f"(load {quote(path)})" for path in files)
        return ["--batch-interpreter=plug-in-script-fu-eval", "-b", f"(begin {loads})"]

    def run(self, script, folder, env=None):
        """Returns what the script said with (say KEY VALUE). Fails unless it ran to its end."""
        script_path = self.home / "script.scm"
        answers_path = self.home / "answers.json"
        answers_path.unlink(missing_ok=True)
        script_path.write_text(f"{script}\n(write-answers {quote(answers_path)})\n(close-images)\n")
        ending = ["-b", "(gimp-quit 0)"] if MAJOR == "2" else ["--quit"]
        done = subprocess.run(
            [f"gimp-console-{VERSION}", "-i", "-f", *self.batch_options(script_path), *ending],
            cwd=folder,
            env=self.environment() | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )
        assert answers_path.exists(), done.stdout

        # GIMP 3.0.4 fails an assertion on its way out, even with no plug-in and nothing to do.
        log = done.stdout if MAJOR == "2" else done.stdout.split("command executed successfully")[0]
        for trouble in ["CRITICAL", "fatal error", "Plug-in crashed"]:
            assert trouble not in log, done.stdout
        answers = Answers(json.loads(answers_path.read_text(), strict=False))
        answers.log = done.stdout
        return answers
