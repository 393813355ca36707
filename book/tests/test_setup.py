"""Set-up, with stand-ins for apt, sudo, id and the fetchers, so that nothing is downloaded."""

import shutil

from checkout import DEMO, TEXT, Checkout

TOOLS = "awk cp dirname echo env grep ln mkdir mktemp mv readlink rm sed sh touch true xargs"
NEEDS = """\
tangle   command  sh           dash
tangle   command  absent-tool  absent-package
html     version  pandoc:2.17  pandoc   conda:pandoc=3
browser  browser  chromium     chromium chrome
"""

# It says what it was asked to fetch, and leaves the least that would have come.
PYTHON = """\
echo "python3 $*"
case $* in
*conda.py*) mkdir -p "$3/bin" && cp fake/new-pandoc "$3/bin/pandoc" ;;
*nvidia-*)
    while [ "$1" != --target ]; do shift; done
    toolkit=$2/nvidia/cu13 library=${3#nvidia-}
    mkdir -p "$toolkit/bin" "$toolkit/lib"
    touch "$toolkit/lib/lib${library%%=*}.so.13"
    cp fake/true "$toolkit/bin/nvcc"
    ;;
esac
"""


class Machine(Checkout):
    def setUp(self):
        super().setUp()
        self.write("book/needs.txt", NEEDS)
        self.write(
            "book/common.sh", self.read("book/common.sh").replace("/usr/local/cuda", "/absent")
        )
        for folder in ["fake", "build/tools", "build/cuda"]:
            shutil.rmtree(self.root / folder, ignore_errors=True)
        for tool in TOOLS.split():
            self.fake(tool, f'exec {shutil.which(tool)} "$@"')
        self.fake("python3", PYTHON)
        self.fake("new-pandoc", "echo pandoc 3.12.1")

    def fake(self, name, body):
        self.write(f"fake/{name}", f"#!/bin/sh\n{body}\n")
        (self.root / "fake" / name).chmod(0o755)

    def set_up(self, job):
        return self.run_here("book/setup", job, PATH=str(self.root / "fake"))


class Packages(Machine):
    def test_installs_only_what_the_job_lacks(self):
        self.fake("id", "echo 0")
        self.fake("apt-get", 'echo "apt-get $*"')
        self.assertIn("--no-install-recommends absent-package\n", self.set_up("tangle").stdout)
        self.assertEqual(self.set_up("pdf").stdout, "")

    def test_does_not_wait_for_a_password_with_no_terminal(self):
        self.fake("id", "echo 1000")
        self.fake("sudo", "exit 1")
        self.fake("apt-get", "exit 9")
        result = self.set_up("tangle")
        self.assertEqual(result.returncode, 1)
        self.assertIn("Run: sudo apt-get install absent-package", result.stdout)

    def test_names_the_packages_where_there_is_no_apt(self):
        result = self.set_up("tangle")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, "missing: absent-package\nThose are their Debian names")


class Fetching(Machine):
    def become_root(self, candidate):
        self.fake("id", "echo 0")
        self.fake("apt-get", 'echo "apt-get $*"')
        self.fake("apt-cache", f"echo '  Candidate: {candidate}'")

    def test_a_tool_that_is_absent_or_too_old_is_fetched_without_a_password(self):
        self.fake("id", "echo 1000")
        self.fake("sudo", "echo sudo")
        self.fake("apt-get", "echo apt-get")
        for version, is_fetched in [("2.17.1.1", False), ("2.9.2.1", True), (None, True)]:
            shutil.rmtree(self.root / "build/tools", ignore_errors=True)
            self.fake("pandoc", f"echo pandoc {version}" if version else "exit 127")
            result = self.set_up("html")
            self.assertEqual(("pandoc=3" in result.stdout, result.returncode), (is_fetched, 0))
            self.assertNotRegex(result.stdout, "sudo|apt-get")
            self.assertEqual(self.set_up("html").stdout, "")

    def test_it_is_fetched_if_apts_turns_out_to_be_too_old(self):
        self.become_root("2.9.2.1-3")
        self.assertRegex(self.set_up("html").stdout, "(?s)recommends pandoc\n.*pandoc=3")

    def test_zig_stands_in_if_clang_cannot_make_webassembly(self):
        need = "html wasm -print-file-name=libc.a wasi-libc wheel:ziglang\n"
        self.write("book/needs.txt", need)
        self.become_root("(none)")
        self.fake("clang", "echo book/needs.txt")
        self.assertEqual(self.set_up("html").stdout, "")
        self.fake("clang", "echo libc.a")
        self.assertIn("Fetching ziglang", self.set_up("html").stdout)
        (self.root / "build/tools/modules/ziglang").mkdir()
        self.assertEqual(self.set_up("html").stdout, "")

    def test_a_snap_is_no_browser(self):
        self.become_root("(none)")
        self.fake("chromium", "echo Chromium")
        self.assertEqual(self.set_up("browser").stdout, "")
        self.fake("chromium", "exec /snap/bin/chromium")
        said = self.set_up("browser").stdout
        self.assertIn("chrome.py", said)
        self.assertNotIn("apt-get install", said)

    def test_nvidias_libraries_come_only_when_asked_for_and_nothing_goes(self):
        self.write("build/cuda/mine.txt", "mine")
        said = self.set_up("cuda").stdout
        self.assertIn("nvidia-cuda-nvcc", said)
        self.assertNotRegex(said, "cublas|curand")
        self.assertIn("nvidia-cublas", self.set_up("cublas").stdout)
        self.assertEqual(self.set_up("cublas").stdout, "")
        self.assertEqual(self.read("build/cuda/mine.txt"), "mine")


class Libraries(Checkout):
    def test_cublas_is_wanted_only_for_a_program_that_links_it(self):
        self.write(
            TEXT, DEMO + DEMO.replace("greet.c\n", "greet.c -lcublas\n").replace("greet", "blas")
        )
        self.make("tangle")
        for program, jobs in [("demo/blas", "cublas"), ("demo/greet", "")]:
            said = self.succeed("sh", "-c", f". book/common.sh; jobs_for {program}", BACKEND="sim")
            self.assertEqual(said.strip(), jobs, program)
