"""The built-in compiler's lexer and preprocessor: against gcc's, and on bad input."""

import random
import subprocess
import unittest

from compiler.tools import HERE, CompilerTest, compile_files, written


def random_macros(seed):
    """Macros that use each other in tangled ways, and some uses of them."""
    dice = random.Random(seed)
    arities = {f"m{seed}_{number}": dice.choice([None, 1, 1, 2, "..."]) for number in range(5)}

    def phrase(words, depth):
        return " ".join(item(words, depth) for _ in range(dice.randrange(4)))

    def item(words, depth):
        name, arity = dice.choice(list(arities.items()))
        if depth == 0 or dice.random() < 0.5:
            return dice.choice([*words, name, "x", "+"])
        if arity is None:
            return name
        count = dice.randint(1, 3) if arity == "..." else arity
        return f"{name}({','.join(phrase(words, depth - 1) for _ in range(count))})"

    heads = {
        None: ("", []),
        1: ("(a)", ["a", "a", "#a ;"]),
        2: ("(a, b)", ["a", "b", "#b ;"]),
        "...": ("(a, ...)", ["a", "[(__VA_ARGS__)]", "__VA_OPT__(a -)", "[(x, ##__VA_ARGS__)]"]),
    }
    lines = [
        f"#define {name}{heads[arity][0]} {phrase(heads[arity][1], 2)}"
        for name, arity in arities.items()
    ]
    return "\n".join([*lines, *(phrase([], 2) + " ;" for _ in range(4)), ""])


class Preprocessor(CompilerTest):
    def tokens(self, path, *flags):
        result = compile_files("--tokens", "-w", *flags, path)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.splitlines()

    def assert_as_gcc(self, text, name="a.c"):
        source = written(name, text)
        language = "c" if name.endswith(".c") else "c++"
        command = ["gcc", "-x", language, "-E", "-P", "-w", source]
        expanded = subprocess.run(command, capture_output=True, check=True).stdout
        self.assertEqual(self.tokens(source), self.tokens(written(name, expanded)))

    def test_hard_cases_expand_as_in_gcc(self):
        for name in ["a.c", "a.cu"]:
            self.assert_as_gcc((HERE / "macros.txt").read_text(), name)

    def test_random_macros_expand_as_in_gcc(self):
        self.assert_as_gcc("".join(random_macros(seed) for seed in range(300)))

    def test_line_ends_and_a_byte_order_mark_change_nothing(self):
        text = (HERE / "macros.txt").read_bytes()
        plain = self.tokens(written("a.c", text))
        for changed in [text.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + text, text.rstrip()]:
            self.assertEqual(self.tokens(written("a.c", changed)), plain)

    def test_tokens_of_cuda_and_of_c(self):
        text = "k<<<1'000, 2>>>(a::b and c) " + 'R"x(a\\\n)")x" "\\u00e9\\x41\\101"'
        self.assertEqual(
            self.tokens(written("a.cu", text)),
            [*"k <<< 1'000 , 2 >>> ( a :: b && c )".split(), '"a\\', ')"éAA"'],
        )
        self.assertEqual(self.tokens(written("a.c", "a>>>b::and")), "a >> > b : : and".split())

    def test_only_unroll_reaches_the_parser(self):
        text = '#define N 4\n#pragma unroll N\n#pragma omp simd\n_Pragma("unroll") for'
        marks = ["#pragma unroll", "the end of the #pragma"]
        self.assertEqual(
            self.tokens(written("a.cu", text)), [marks[0], "4", marks[1], *marks, "for"]
        )

    def test_includes_and_the_command_line(self):
        source = written("a.c", '#include "in/b.h"\n#include "in/../c.h"\n#include NAME\nX Y Z')
        for name, text in {
            "in/b.h": '#include "../c.h"\nb',
            "c.h": "#pragma once\nc",
            "far/d.h": "d",
        }.items():
            (source.parent / name).parent.mkdir(exist_ok=True)
            (source.parent / name).write_text(text)
        flags = [f"-I{source.parent}/far", "-DNAME=<d.h>", "-DX", "-DY=a=b", "-DZ", "-UZ"]
        self.assertEqual(self.tokens(source, *flags), "c b d 1 a = b Z".split())

    def test_a_users_macro_does_not_spoil_a_header(self):
        text = "#define size 1\n#define format 2\n#include <stdio.h>\nint main(void) {}"
        self.assert_compiles(text, "a.c")

    def test_a_message_shows_the_line_and_the_macro(self):
        result = compile_files("--host", written("a.c", "#define N 4;\n\tint a[N];\n"))
        self.assertRegex(
            result.stderr,
            r"a\.c:2:8: error: .*\n    2 \| \tint a\[N\];\n      \| \t      \^\n"
            r".*a\.c:1:9: note: 'N' is a macro",
        )

    def test_mistakes_are_explained(self):
        for text, words in [
            ("char *s = “a”;", "1:11: error: this is a curly quote"),
            ("int\u00a0a;", "1:4: error: this is a non-breaking space"),
            ("int a\0;", "the byte 0x00 is not text"),
            ("int a;".encode("utf-16"), "saved as UTF-16"),
            ("\n/* int a;", "2:1: error: this comment never ends"),
            ('char *s = "a;\n', 'needs a closing "'),
            ("int a = 08;", "octal"),
            ("float a = 2f;", "write 2.0f"),
            ("long a = 18446744073709551616;", "does not fit"),
            ("int a = '';", "must be a character"),
            ("#if 1\n", "has no #endif"),
            ("#endif\n", "has no #if"),
            ("#if 0\n#else\n#elif 1\n#endif", "cannot come after #else"),
            ("#if N = 1\n#endif", "write =="),
            ("#if 1 / 0\n#endif", "divides by zero"),
            ("#inclde <stdio.h>", "no directive #inclde"),
            ("#include <studio.h>", "cannot find the file 'studio.h'"),
            ('#include "a.c"', "#pragma once"),
            ("#error too  small", "#error too small"),
            ("#define f(a) a\nf(1, 2)", "takes 1 argument, but is given 2"),
            ("#define f(a) a\nf(1", "need a closing ')'"),
            ("#define f(a) #b", "one of its parameters"),
            ("#define f(a) a ## +\nf(x)", "cannot join 'x' and '+'"),
        ]:
            with self.subTest(text):
                self.assert_says(text, 65, words, "a.c")

    def test_what_is_lacking_is_refused_by_name(self):
        for name in ["vector", "thrust/sort.h", "cub/cub.cuh", "mma.h", "mpi.h"]:
            self.assert_says(f"#include <{name}>", 69, f"does not support <{name}>")
        self.assert_says("#pragma weak f", 69, "#pragma weak")


if __name__ == "__main__":
    unittest.main()
