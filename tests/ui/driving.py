"""GIMP with its windows open, and the plug-in's dialogs in it."""

import contextlib
import json
import os
import re
import signal
import subprocess
from pathlib import Path

from desktop import wait_for
from gimp_runner import MAJOR, VERSION, Gimp, ask_pkg_config, quote
from pictures import load
from widgets import CHECKED, FOCUSED, SELECTED, SENSITIVE, SHOWING, Gone

LOOKS = {
    "2": '(theme "{Shade}")',
    "3": '(theme-color-scheme {shade}) (show-welcome-dialog no) (config-version "99.0.0")',
}

# Script-Fu stays behind the windows, and loads each script that is put into the folder.
SERVE = """
(define (dye-in-mode mode command layer . arguments)
  (let ((hook *error-hook*)
        (name (string->symbol (string-append "plug-in-spritedye-" command))))
    (call/cc (lambda (leave)
               (set! *error-hook* (lambda (text . details) (say "error" text) (leave #f)))
               (apply (eval name) mode image (drawables layer) arguments)))
    (set! *error-hook* hook)))

(define image #f)
(define shown #f)
(let next ((number 0))
  (let ((stem (string-append %s "/" (number->string number))))
    (while (not (file-exists? (string-append stem ".scm"))) (usleep 20000))
    (set! answers '())
    (load (string-append stem ".scm"))
    (write-answers (string-append stem ".json"))
    (close-output-port (open-output-file (string-append stem ".done")))
    (next (+ number 1))))
"""


def patiently(question, what):
    """Waits for a true answer from widgets that may be coming and going."""

    def ask():
        try:
            return question()
        except Gone:
            return None

    return wait_for(ask, what)


class Dialog:
    def __init__(self, desktop, title):
        self.desktop, self.seen = desktop, {}
        self.window = desktop.wait_for_focus(title)
        self.root = patiently(
            lambda: next((w for w in desktop.bus.windows() if title in w.name), None), title
        )

    def find(self, name, role=None):
        """A widget that is showing. Walking the window is slow, so it is kept for next time."""

        def fits(widget):
            return widget.name == name and widget.role != "label" and role in (None, widget.role)

        def search():
            with contextlib.suppress(Gone):
                if (seen := self.seen.get(name)) and seen.has(SHOWING) and fits(seen):
                    return seen
            for widget in self.root.walk():
                if fits(widget):
                    self.seen[name] = widget
                    return widget

        return patiently(search, name)

    def labels(self):
        return patiently(lambda: [w.name for w in self.root.walk() if w.role == "label"], "labels")

    def wait_for_text(self, text):
        wait_for(lambda: any(text in label for label in self.labels()), text)

    def rows(self, view):
        """The named rows of a list, or the thumbnails of the gallery, by name."""

        def read():
            cells = self.find(view).children()
            return {cell.text if cell.role == "icon" else cell.name: cell for cell in cells}

        return {name: cell for name, cell in patiently(read, view).items() if name}

    def selected(self, view):
        return next((name for name, row in self.rows(view).items() if row.has(SELECTED)), None)

    def wait_for_rows(self, view, names):
        wait_for(lambda: list(self.rows(view)) == names, names)

    def select(self, view, name):
        row = wait_for(lambda: self.rows(view).get(name), name)
        self.click_on(row)
        wait_for(lambda: row.has(SELECTED), f"{name} to be selected")
        return row

    def place(self, widget):
        """In the screen's pixels. The window manager's frame may be a fraction of GTK's."""
        scale = self.desktop.scale
        left, top, width, height = (length * scale for length in widget.extents)
        if scale == 1:
            return left, top, width, height
        facts = self.desktop.run("xwininfo", "-id", self.window).decode()
        x, y = (int(at) % scale for at in re.findall(r"Absolute upper-left .: +(\S+)", facts))
        return left + x, top + y, width, height

    def click_on(self, widget):
        wait_for(lambda: widget.has(SENSITIVE), "a widget to be usable")
        left, top, width, height = self.place(widget)
        self.desktop.click(left + width / 2, top + height / 2)
        return widget

    def click(self, name, role=None):
        return self.click_on(self.find(name, role))

    def toggle(self, name):
        widget = self.find(name)
        before = widget.has(CHECKED)
        self.click_on(widget)
        wait_for(lambda: widget.has(CHECKED) != before, name)

    def fill(self, name, text, widget=None):
        widget = widget or self.find(name)
        left, top, _, height = self.place(widget)
        self.desktop.click(left + 16 * self.desktop.scale, top + height / 2)
        wait_for(lambda: widget.has(FOCUSED), f"the focus in {name}")
        self.desktop.key("ctrl+a")
        self.desktop.type(text)
        wait_for(lambda: widget.text == text, text)

    def choose(self, item):
        """Goes down the menu that is open to an item, and takes it."""
        for _ in range(100):
            current = self.menu_item()
            if current is not None and current.name == item:
                return self.desktop.key("Return")
            self.desktop.key("Down")
            wait_for(lambda: self.menu_item() not in (None, current), f"a step towards {item}")
        raise AssertionError(f"No menu has {item}")

    def click_item(self, *path):
        """Clicks an item of the menu that is open, and any further ones in its submenus."""

        def search(name):
            menus = [w for w in self.desktop.bus.windows() if w.role == "window"]
            items = [w for menu in menus for w in menu.walk() if w.role in ("menu item", "menu")]
            return [w for w in items if w.name == name]

        for name in path:
            self.click_on(patiently(lambda: search(name), name)[-1])

    def menu_item(self):
        def search():
            menus = [w for w in self.desktop.bus.windows() if w.role == "window"]
            items = [w for menu in menus for w in menu.walk() if w.role == "menu item"]
            return items and [w for w in items if w.has(SELECTED)] + [None]

        return patiently(search, "a menu")[0]

    def choose_file(self, title, path):
        """Answers the file chooser that this dialog has opened."""
        chooser = Dialog(self.desktop, title)
        self.desktop.key("ctrl+a")
        self.desktop.type(str(path))
        wait_for(lambda: any(w.role == "text" and w.text == str(path) for w in chooser.root.walk()))
        chooser.close("OK")

    def answer(self, button):
        """Answers the question that this dialog has asked."""

        def search():
            alerts = [w for w in self.desktop.bus.windows() if w.role == "alert"]
            return [w for alert in alerts for w in alert.walk() if w.name == button]

        self.click_on(patiently(search, button)[0])
        patiently(lambda: not search(), "the question to go")

    def picture(self, widget=None):
        left, top, width, height = self.place(widget or self.root)
        return self.desktop.screenshot()[top:, left:][:height, :width]

    def is_open(self):
        try:
            return self.root.has(SHOWING)
        except Gone:
            return False

    def close(self, button):
        self.click(button)
        wait_for(lambda: not self.is_open(), "the dialog to close")


class LiveGimp(Gimp):
    def __init__(self, desktop, home, dark=False, env=None):
        super().__init__(home)
        self.desktop, self.env = desktop, env or {}
        self.count = self.lines_read = 0
        self.log = home / "log"
        gif_reader = Path(ask_pkg_config("--variable=gimplibdir"), "plug-ins/file-gif-load")
        (self.profile / "plug-ins" / gif_reader.name).symlink_to(gif_reader)
        shade = "dark" if dark else "light"
        with (self.profile / "gimprc").open("a") as settings:
            settings.write(LOOKS[MAJOR].format(shade=shade, Shade=shade.title()))
        (home / "serve.scm").write_text(SERVE % quote(home))
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [
                    f"gimp-{VERSION}",
                    "-n",
                    "-s",
                    "-f",
                    "-c",
                    *self.batch_options(home / "serve.scm"),
                ],
                cwd=home,
                env=self.environment() | desktop.env | {"HOME": str(home)} | self.env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def send(self, script):
        """Starts a script, and returns a function that waits for what it says."""
        stem = self.home / str(self.count)
        self.count += 1
        stem.write_text(script)
        stem.rename(stem.with_suffix(".scm"))

        def has_ended():
            assert "batch command experienced" not in self.log.read_text(), self.log.read_text()
            return stem.with_suffix(".done").exists()

        def answers():
            wait_for(has_ended, script)
            return dict(json.loads(stem.with_suffix(".json").read_text(), strict=False))

        return answers

    def ask(self, script):
        return self.send(script)()

    def open(self, path):
        """Shows a file as `image`, in the stead of the last."""
        self.ask(
            f"""(if shown (gimp-display-delete shown))
            (set! image (load-image {quote(path)}))
            (set! shown (car (gimp-display-new image)))"""
        )
        self.title = path.stem

    def dialog(self, command, title, *arguments, layer="(top image)"):
        """Opens a dialog as a script can. Its arguments only have to be of the right type."""
        words = " ".join([quote(command), layer, *arguments, '""'])
        self.finish = self.send(f"(dye-in-mode RUN-INTERACTIVE {words})")
        return Dialog(self.desktop, title)

    def studio(self):
        return self.dialog("recolor", f"– {self.title}", '""')

    def press(self, *keys):
        """Types into the image's window."""
        self.desktop.wait_for_focus(f"{self.title}.")
        self.desktop.key(*keys)

    def pick_menu_entry(self, *letters):
        """Filters, then Spritedye, then the group and entry with these mnemonics."""
        self.desktop.wait_for_focus(f"{self.title}.")
        for key in ["alt+r", "y", *letters[:-1]]:
            before = self.desktop.windows("--class", "gimp")
            self.desktop.key(key)
            wait_for(lambda: self.desktop.windows("--class", "gimp") - before, "a menu")
        self.desktop.key(letters[-1])

    def tree(self):
        return self.ask('(say "tree" (tree image))')["tree"]

    def pixels(self, layer):
        path = self.home / "layer.png"
        self.ask(f"(save-layer (layer-named image {quote(layer)}) {quote(path)})")
        return load(path)

    def stored_recipe(self):
        return self.ask('(say "recipe" (stored-recipe image))')["recipe"]

    def accept(self, studio):
        """Presses OK in the studio, and returns the pixels of the layer that this makes."""
        variant = studio.selected("Variants")
        studio.close("OK")
        assert "error" not in self.finish()
        return self.pixels(variant)

    def take_complaints(self):
        """What the plug-in's toolkit has warned of since the last call, and any crash."""
        lines = self.log.read_text(errors="replace").splitlines()
        new, self.lines_read = lines[self.lines_read :], len(lines)  # noqa: E203

        # GIMP 3.0 often closes the pipe before a plug-in's goodbye, also on its own plug-ins.
        new = [line for line in new if "gimp_flush()" not in line]
        return [line for line in new if "(spritedye:" in line or "Plug-in crashed" in line]
