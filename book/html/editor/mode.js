// Teaches CodeMirror to colour C and CUDA with the words that the book's listings use.
/* global CodeMirror, wordClasses */
{
  const classes = new Map(Object.entries(wordClasses));
  const isAmong =
    (...wanted) =>
    (word) =>
      wanted.includes(classes.get(word));
  CodeMirror.defineMIME("text/x-cuda", {
    ...CodeMirror.resolveMode("text/x-c++src"),
    keywords: isAmong("kw", "cf"),
    types: (word) => classes.get(word) === "dt" || /._t$/.test(word),
    builtin: isAmong("bu"),
  });
}
