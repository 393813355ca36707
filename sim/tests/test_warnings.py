"""The built-in compiler's warnings, and the code like it that deserves none."""

import unittest

from compiler.tools import CompilerTest

HEADERS = "".join(f"#include <{name}.h>\n" for name in ["assert", "stdio", "stdlib"])


def program(text):
    return f"{HEADERS}{text}\nint main(void) {{}}\n"


class Warnings(CompilerTest):
    def test_likely_mistakes_are_warned_of(self):
        for text, words in [
            (
                'void f(float x) { printf("%d", x); }',
                "%d needs 'int', but this argument is 'float'",
            ),
            ('void f(size_t n) { printf("%d", n); }', "use %zu"),
            ('void f(int n) { fprintf(stderr, "%.2f", n); }', "use %d"),
            ('void f(int n) { printf("%s", n); }', "%s needs 'char *'"),
            ('void f(int n) { printf("%*d", n); }', "%*d has no argument"),
            ('void f(int n) { printf("n", n); }', "has no conversion"),
            ('void f(void) { printf("100%"); }', "write %%"),
            ('void f(int n) { scanf("%d", n); }', "put & before it"),
            ('void f(double *x) { scanf("%f", x); }', "use %lf"),
            ("int f(int n) { if (n) return 1; }", "without returning a value"),
            ("int f(int n) { for (;;) if (n) break; }", "without returning a value"),
            ("int f(int n) { switch (n) { case 1: return 1; } }", "without returning a value"),
            ("int *f(void) { int a[2] = {0}; return a + 1; }", "address of 'a'"),
            ("void f(int n) { if (n = 1) f(n); }", "to compare, write =="),
            ("int f(int *a, int i) { return a[i, 1]; }", "(a, b) means just b"),
            ("void f(int n) { n == 1; }", "to assign, write ="),
            ("void f(void) { rand; }", "does not call 'rand'"),
            ("int f(int n) { int sum; sum += n; return sum; }", "used before its value is set"),
            ("int f(int n) { return n / 0; }", "divides by zero"),
            ("long f(void) { return 1 << 40; }", "has only 32 bits"),
            ('int f(const char *s) { return s == "a"; }', "use strcmp"),
            ("#define N 1\n#define N 2", "defined again"),
        ]:
            for name in ["a.c", "a.cu"]:
                with self.subTest(text, file=name):
                    self.assert_says(program(text), 0, words, name)

    def test_sound_code_is_left_alone(self):
        text = """
            enum Side { LEFT, RIGHT };
            void a(char c, float x, size_t n, long long m, char *s) {
                printf("%c %5.1f%% %zu %lld %-*s %p %hhu %#lx", c, x, n, m, 3, s, s, c, n);
                sscanf(s, "%c %*d %f %zu %5[^]%] %lld", &c, &x, &n, s, &m);
            }
            int b(int n) { while (1) if (n--) return n; }
            int c(int n) { if (n) return 1; else exit(1); }
            int d(int n) { if (n) return 1; assert(0); }
            int e(enum Side s) { switch (s) { case LEFT: return 1; case RIGHT: return 2; } }
            int f(int n) { do { return n; } while (0); }
            int g(int n) { again: if (n--) goto again; return n; }
            int *h(int *p) { static int kept; return p ? &p[1] : &kept; }
            int i(int n) { int m; if ((m = n)) return m; return 0; }
            int j(void) { int m, unused; (void)unused; scanf("%d", &m); return m; }
        """
        for name in ["a.c", "a.cu"]:
            self.assert_compiles(program(text), name)


if __name__ == "__main__":
    unittest.main()
