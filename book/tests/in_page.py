"""The page's engine in a real browser, and the real book's programs and exercises for it.

PAGE_BROWSER is chromium or firefox, and ORIGIN is file or serve. The first of each is the default.
"""

import base64
import contextlib
import functools
import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from browser import start_browser
from checkout import ROOT, WASM

CODE = ROOT / "build/code"
SITE = ROOT / "build/html"
REPORTS = ".reports"

# Files cross to the browser and back in base64.
RUN = """
const [request, done] = arguments;
const convert = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path, change(content)]));
const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const encode = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
engine.run({ ...request, files: convert(request.files, decode) })
  .then((result) => done({ ...result, files: convert(result.files, encode) }));
"""

# Firefox gives a test's script a scope of its own, from which the page's constants are hidden.
LOAD = """
const [src, done] = arguments;
const add = (properties) =>
  document.head.append(Object.assign(document.createElement("script"), properties));
add({ src, onload: () => done(add({ textContent: "window.engine = engine;" })) });
"""


@contextlib.contextmanager
def served():
    """The address at which make serve offers the real book."""
    command = ["make", "--silent", "serve", "PORT=0"]
    options = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen(command, cwd=ROOT, **options) as server:
        try:
            said = ""
            while not said.endswith("Built.\n"):
                line = server.stdout.readline()
                said += line
                assert line and "The build failed" not in line, said
            yield re.search(r"http://127\.0\.0\.1:\d+/", said)[0]
        finally:
            os.killpg(server.pid, signal.SIGTERM)


class Engine(contextlib.ExitStack):
    """A browser, showing a page that has loaded engine.js and nothing else."""

    def __init__(self):
        super().__init__()
        if os.environ.get("CUDASIM_WASM") == str(WASM):
            subprocess.run(["book/commands/wasm.sh"], cwd=ROOT, check=True)
        subprocess.run(["book/commands/build.sh", "tangle", "engine"], cwd=ROOT, check=True)
        origin = os.environ.get("ORIGIN", "file")
        assert origin in ("file", "serve"), "ORIGIN must be file or serve"
        if origin == "serve":
            self.site = self.enter_context(served())
            self.page = self.site + "none.html"
        else:
            blank = Path(self.enter_context(tempfile.TemporaryDirectory()), "blank.html")
            blank.write_text('<!DOCTYPE html><meta charset="utf-8">')
            self.site, self.page = SITE.as_uri() + "/", blank.as_uri()
        self.driver = start_browser(os.environ.get("PAGE_BROWSER", "chromium"))
        self.callback(self.driver.quit)
        self.reload()

    def reload(self):
        self.driver.get(self.page)
        self.driver.execute_async_script(LOAD, self.site + "run/engine.js")

    def run(self, files, *arguments, **request):
        """As engine.run, but that the files which come back are bytes."""
        files = {
            path: base64.b64encode(
                content.encode() if isinstance(content, str) else content
            ).decode()
            for path, content in files.items()
        }
        request |= {"files": files, "arguments": arguments}
        result = self.driver.execute_async_script(RUN, request)
        written = {path: base64.b64decode(text) for path, text in result["files"].items()}
        return result | {"files": written}

    def judge(self, exercise, answer):
        script = "engine.judge(arguments[0], arguments[1]).then(arguments[2])"
        return self.driver.execute_async_script(script, exercise, answer)


@functools.cache
def manifest(kind):
    """For everything of one kind, in the book's order, its keys and their values."""
    facts = defaultdict(dict)
    for row in (CODE / "manifest.txt").read_text().splitlines():
        if row.startswith(kind + " "):
            _, name, key, *value = row.split(" ", 3)
            facts[name][key] = "".join(value)
    return dict(facts)


def chapter_number(name):
    """That of a program or an exercise: 0 in the preface, and infinity in an appendix."""
    [folder] = [
        path.name
        for path in ROOT.glob("chapters/*")
        if path.name.partition("-")[2] == name.split("/")[0]
    ]
    return int(folder[:2]) if folder[0].isdigit() else float("inf")


def exercise_for_judge(name):
    facts = manifest("exercise")[name]
    paths = [*facts["files"].split(), "tools/check.h"]
    files = {path: (CODE / path).read_text() for path in paths}
    return {"name": name, "language": facts["language"], "files": files}


def compile_words(program):
    """What follows the compiler's name in a program's command, less the name of its output."""
    words = shlex.split(manifest("program")[program]["command"])[1:]
    at = words.index("-o")
    return words[:at] + words[at + 2 :]


class Transcript:
    """Runs a program's test as run-test.sh does, but with the programs and cudasim in the page."""

    def __init__(self, engine, name):
        self.engine, self.name = engine, name
        self.path = CODE / f"{name}.test"
        self.results = []

    def fault(self):
        """What compare.awk says of the first command that goes wrong, or None."""
        with tempfile.TemporaryDirectory() as scratch, socket.socket(socket.AF_UNIX) as listener:
            self.scratch, self.top = Path(scratch), Path(scratch).resolve() / "code"
            listener.bind(f"{scratch}/socket")
            listener.listen()
            listener.settimeout(0.005)
            self.lay_out()
            for number, line in enumerate(self.path.read_text().splitlines(), 1):
                if line.startswith("$ ") and (said := self.try_command(number, line[2:], listener)):
                    return said
        return None

    def lay_out(self):
        facts = manifest("test")[self.name]
        for path in facts["files"].split():
            (self.top / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CODE / path, self.top / path)
        self.stand_ins = {self.top / program: program for program in facts["programs"].split()}
        self.stand_ins[self.scratch / "cudasim"] = "cudasim"
        forward = [sys.executable, "-S", str(Path(__file__).with_name("forward.py"))]
        for path, name in self.stand_ins.items():
            words = shlex.join([*forward, f"{self.scratch}/socket", name])
            path.write_text(f'#!/bin/sh\nexec {words} "$@"\n')
            path.chmod(0o755)

    def try_command(self, number, command, listener):
        reports, output = self.scratch / "reports", self.scratch / "output"
        reports.write_text("")
        with output.open("w") as file:
            shell = subprocess.Popen(
                ["sh", "-c", command],
                cwd=(self.top / self.name).parent,
                env={"PATH": f"{self.scratch}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"},
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
        while shell.poll() is None:
            with contextlib.suppress(TimeoutError), listener.accept()[0] as connection:
                request = json.loads(connection.makefile(encoding="utf-8").readline())
                connection.sendall(json.dumps(self.serve(**request)).encode())
        settings = [f"first={number}", f"status={shell.returncode}", "backend=page"]
        return subprocess.run(
            [
                "awk",
                *(f"-v{setting}" for setting in settings),
                "-f",
                CODE / "tools/compare.awk",
                output,
            ],
            env=os.environ | {"TRANSCRIPT": str(self.path), "REPORTS": str(reports)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ).stdout

    def serve(self, words, folder, environment, input):
        program, *arguments = words
        if program != "cudasim":
            build = compile_words(program)
            leaks = ["--leaks"] if any("-fsanitize=address" in word for word in build) else []
            arguments = ["check", *leaks, "--log", REPORTS, *build, "--", *arguments]
        paths = [
            path for path in self.top.rglob("*") if path.is_file() and path not in self.stand_ins
        ]
        result = self.engine.run(
            {str(path.relative_to(self.top)): path.read_bytes() for path in paths},
            *arguments,
            folder=str(Path(folder).relative_to(self.top)),
            environment=environment,
            input=input,
        )
        for path, content in result.pop("files").items():
            is_log = path.endswith(REPORTS)
            with open(
                self.scratch / "reports" if is_log else self.top / path, "ab" if is_log else "wb"
            ) as file:
                file.write(content)
        if result["stopped"]:
            result["output"] += result["stopped"]["message"] + "\n"
        self.results.append(result)
        return result
