// The profile's counts, in the editor's margin. They are the ratios that cudasim prints.
/* exported newMargin */
/* global dom */

/** @param {ReturnType<newEditor>} editor */
function newMargin({ view, documents, reveal }) {
  const { html } = dom;
  const WARP = 32;
  const perRequest = (access, cost) => ({
    heading: `${access.split("_")[1]} ${cost}`,
    about: `${cost} per request, for ${access.replace("_", " ")}s`,
    part: `${access}_${cost}`,
    whole: `${access}_requests`,
  });
  // Room is short, so a column is left out if every line of it is `dull`.
  const COLUMNS = [
    perRequest("global_load", "sectors"),
    perRequest("global_store", "sectors"),
    perRequest("shared_load", "wavefronts"),
    perRequest("shared_store", "wavefronts"),
    { heading: "divergent branches", part: "divergent_branches", whole: "branches", dull: 0, isShare: true },
    { heading: "active lanes", part: "thread_instructions", whole: "instructions", dull: WARP },
  ];
  const element = html("div", { class: "counts headings", hidden: "" });

  // A line of a function that several kernels call is counted in each.
  const totalsByLine = ({ kernels }) => {
    const totals = new Map();
    for (const { file, line, ...counts } of kernels.flatMap(({ lines }) => lines)) {
      if (!documents.has(file) || line < 1 || line > documents.get(file).lineCount()) continue;
      const total = totals.get(`${file}:${line}`) || { file, line };
      for (const [name, count] of Object.entries(counts)) total[name] = (total[name] || 0) + count;
      totals.set(`${file}:${line}`, total);
    }
    return [...totals.values()];
  };

  const cell = (counts, { heading, about = heading, part, whole, isShare }) => {
    if (!counts[whole]) return html("span", {});
    const ratio = counts[part] / counts[whole];
    const words = isShare ? `${Math.round(100 * ratio)}%` : ratio.toFixed(1);
    return html("span", { title: `${words} ${about}` }, words);
  };

  const columnsFor = (lines) => {
    const isTelling = ({ part, whole, dull }) =>
      lines.some((line) => line[whole] && line[part] / line[whole] !== dull);
    const columns = COLUMNS.filter(isTelling);
    return columns.length || !lines.length ? columns : COLUMNS.slice(-1);
  };

  /** Shows what `profile --json` wrote, or nothing, if that is null. */
  const show = (profile) => {
    const lines = profile ? totalsByLine(profile) : [];
    const columns = columnsFor(lines);
    if (element.hidden && !lines.length) return;
    element.hidden = !lines.length;
    element.replaceChildren(...columns.map(({ heading }) => html("span", {}, heading)));
    const gutter = { className: "counts-gutter", style: `width: calc(${columns.length} * var(--column))` };
    view.setOption("gutters", lines.length ? [gutter] : []);
    view.operation(() => {
      documents.forEach((file) => file.clearGutter("counts-gutter"));
      for (const counts of lines) {
        const row = html("div", { class: "counts" }, ...columns.map((column) => cell(counts, column)));
        documents.get(counts.file).setGutterMarker(counts.line - 1, "counts-gutter", row);
      }
    });
    const { from, to } = view.getViewport();
    const isInView = ({ file, line }) => documents.get(file) === view.getDoc() && line > from && line <= to;
    if (lines.length && !lines.some(isInView)) reveal(lines[0].file, lines[0].line);
  };

  return { element, show };
}
