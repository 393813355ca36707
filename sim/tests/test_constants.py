"""What the built-in compiler works out while compiling."""

import unittest

from compiler.tools import HERE, CompilerTest, compile_files, run, run_builtin, written


class Constants(CompilerTest):
    def test_assertions_hold_as_they_do_in_gcc(self):
        source = HERE / "constants.cu"
        for result in [
            run("gcc", "-x", "c++", "-std=c++17", "-fsyntax-only", source),
            compile_files("--host", "-w", source),
        ]:
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_globals_may_start_as_addresses(self):
        text = """
            #include <math.h>
            #include <stdio.h>
            int numbers[] = {10, 20, 30};
            static int twice(int n) { return 2 * n; }
            struct { char tag; int *at; const char *text; int (*f)(int); } all[] = {
                {1, numbers + 2, "hello" + 1, twice}, {2, &numbers[1], 0, &twice}};
            int *unnamed = (int[]){7, 8};
            const double pi = 4 * atan(1);
            int main(void) {
                printf("%d %s %d %d %.4f", *all[0].at, all[0].text, all[1].f(*all[1].at),
                       unnamed[1], pi);
            }
        """
        result = run_builtin("run", written("a.c", text))
        self.assertEqual(result.stdout, "30 ello 40 8 3.1416", result.stderr)

    def test_an_error_says_why_it_is_not_constant(self):
        for text, words in [
            ("int n = 1; enum { A = n };", "the value of 'n' is not known"),
            ("int f(); enum { A = f() };", "it calls 'f', which is not constexpr"),
            ("enum { A = 1 / 0 };", "it divides by zero"),
            ("constexpr int a[2] = {}; enum { A = a[2] };", "outside the bounds"),
        ]:
            with self.subTest(text):
                self.assert_says(text, 65, words)

    def test_endless_work_is_refused(self):
        for body in ["for (;;) n++;", "return f(n + 1);"]:
            text = f"constexpr int f(int n) {{ {body} }} enum {{ A = f(0) }};"
            self.assert_says(text, 69, "so many steps")


if __name__ == "__main__":
    unittest.main()
