"""Pieces of chapters that several modules of tests use."""

QUIZ = """
::: quiz
Which?

- [ ] First
  > Not this.
- [x] Second
  > This one.
:::
"""
DRAWING = "\\begin{tikzpicture}\n\\node[device] {box};\n\\end{tikzpicture}\n"

AWKWARD = "a<<<b>>> [[c]] & 5% d_e <script> #1 ~ ^ {f} g|h!i"
WORDY = "Words that must wrap. " * 9
CHAPTER = f"""\
# Title {AWKWARD} end

## Head {AWKWARD} end

Prose {AWKWARD} \\input{{secret}}, a **term & {AWKWARD}**, $x^2$, `cudaFree(p)`.

![Caption {AWKWARD}](box)

<<demo/all.txt>>=
<<Name {AWKWARD} \\end>>
@

::: checkpoint Box {AWKWARD}
<<Name {AWKWARD} \\end>>=
Code {AWKWARD} \\end{{Highlighting}} \\end{{verbatim}}
@ %def some_name
:::

::: plumbing Dull
Folded words.
:::

::: plumbing Duller
Folded words.
:::

See [the manual](https://example.org/a_b%20c#d) on ParaView.

<<demo/wait.txt>>=
__syncwarp(); cudaMalloc(&p, 1);
cudaOccupancyMaxActiveBlocksPerMultiprocessor();
@

| a | b |
|---|---|
| 1 | {WORDY} |
{QUIZ}"""
