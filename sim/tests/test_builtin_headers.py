"""Our own headers for the runtime and cuBLAS say what the toolkit's do."""

import fnmatch
import re
import subprocess
from pathlib import Path

from harness import HERE, NVCC, SCRATCH, SimTest, cudasim

OURS = HERE.parent / "compiler/include"
TOOLKIT = Path(NVCC).resolve().parent.parent
TYPES = ["driver_types", "device_properties", "error_codes", "texture_types", "library_types"]
CC = ["cc", f"-I{TOOLKIT}/include", "-w"]
LINK = [f"-L{TOOLKIT}/lib64", f"-L{TOOLKIT}/lib", f"-Wl,-rpath,{TOOLKIT}/lib64:{TOOLKIT}/lib"]


def text_of(*names):
    text = "".join((OURS / f"{name}.h").read_text() for name in names)
    return re.sub(r"//.*", "", text)


def constants_in(text):
    bodies = " ".join(re.findall(r"enum \w* ?\{(.*?)\}", text, re.S))
    return re.findall(r"\b(?:cuda|CU)\w+", bodies) + re.findall(r"#define (cuda\w+)", text)


def layouts_in(text):
    """Expressions for each struct's size, and for where its members are."""
    for tag, body in re.findall(r"(?ms)^(?:typedef )?struct (\w+) \{(.*?)^\}", text):
        yield f"sizeof(struct {tag})"
        for member in re.findall(r"(\w+)(?:\[\d+\])?[,;]", re.sub(r"(?s)\{.*\}", "", body)):
            yield f"offsetof(struct {tag}, {member})"


def written(name, *lines):
    path = Path(SCRATCH.name, name)
    path.write_text("\n".join(lines) + "\n")
    return path


class BuiltinHeaders(SimTest):
    def setUp(self):
        if "for CUDA 13" not in cudasim("--version").stdout:
            self.skipTest("our headers follow CUDA 13")

    def need_cublas(self):
        if not (TOOLKIT / "include/cublas_v2.h").exists():
            self.skipTest("this CUDA toolkit lacks cuBLAS")

    def assert_prints_the_same(self, header, library, numbers, statements):
        source = written(
            "facts.c",
            *(f"#include <{name}.h>" for name in ["stddef", "stdio", "library_types", header]),
            "int main(void) {",
            *(f'printf("{number} %ld\\n", (long){number});' for number in numbers),
            *statements,
            "}",
        )
        program = source.with_suffix("")
        subprocess.run([*CC, source, *LINK, library, "-o", program], check=True)
        theirs = subprocess.check_output([program], text=True)
        ours = cudasim("run", "--builtin", source)
        self.assertEqual(ours.stdout.splitlines(), theirs.splitlines(), ours.stderr)

    def test_constants_layouts_and_errors(self):
        text = text_of(*TYPES)
        # Later releases add attributes before this one.
        constants = [name for name in constants_in(text) if name != "cudaDevAttrMax"]
        layouts = list(layouts_in(text))
        self.assertGreater(min(len(constants), len(layouts)), 150)
        errors = [
            f'printf("%s: %s\\n", cudaGetErrorName({name}), cudaGetErrorString({name}));'
            for name in [*constants_in(text_of("error_codes")), "-5"]
        ]
        self.assert_prints_the_same("cuda_runtime_api", "-lcudart", constants + layouts, errors)

    def test_constants_and_statuses_of_cublas(self):
        self.need_cublas()
        statuses = (
            "for (int i = 0; i < 20; i++)"
            ' printf("%s: %s\\n", cublasGetStatusName(i), cublasGetStatusString(i));'
        )
        constants = constants_in(text_of("cublas_v2"))
        self.assert_prints_the_same("cublas_v2", "-lcublas", constants, [statuses])

    def assert_may_be_declared_again(self, header, *lines):
        """C refuses a second declaration of a function with another type."""
        source = written("again.c", f"#include <{header}.h>", *lines)
        result = subprocess.run([*CC, "-fsyntax-only", source], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_the_types_of_the_functions(self):
        self.assert_may_be_declared_again(
            "cuda_runtime_api",
            "#define __CUDASIM_RUNTIME",
            "#define __POINTER_TO(type) type *",
            re.sub(r"#include.*", "", text_of("cuda_runtime_api")),
        )

    def test_the_types_of_the_functions_of_cublas(self):
        self.need_cublas()
        text = text_of("cublas_v2")
        calls = text[text.index("cublasStatus_t cublasCreate") : text.rindex("#ifdef")]
        self.assert_may_be_declared_again("cublas_v2", calls)

    def test_every_function_is_either_there_or_refused(self):
        header = (TOOLKIT / "include/cuda_runtime_api.h").read_text()
        theirs = set(re.findall(r"CUDARTAPI +(cuda\w+)", header))
        ours = set(re.findall(r"\b(cuda\w+)\(", text_of("cuda_runtime_api", "runtime_wrappers")))
        patterns = re.findall(r"cuda[A-Z]\w*\*?", text_of("runtime_refusals"))
        refused = {name for pattern in patterns for name in fnmatch.filter(theirs, pattern)}
        self.assertGreater(len(theirs), 250)
        self.assertEqual(theirs - ours - refused, set())

        addresses = ", ".join(sorted(ours))
        source = written(
            "all.c",
            "#include <cuda_runtime_api.h>",
            f"void *all[] = {{{addresses}}};",
            "int main(int argc, char **argv) { return !all[argc]; }",
        )
        self.assert_clean(cudasim("run", "--builtin", source), "")
