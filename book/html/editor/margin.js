// The profile's counts, in the editor's margin. They are the ratios that cudasim prints.
/* exported newMargin */
/* global dom */

/** @param {ReturnType<newEditor>} editor */
function newMargin({ view, documents, reveal }) {
  const { html } = dom;
  const WARP = 32;
  const COLUMN_PIXELS = 59;
  const SHARE_OF_WIDTH = 0.4;
  // `waste` grows as a ratio gets worse. It is at least 1 for memory, which is always of interest.
  const perRequest = (access, cost, usual) => ({
    heading: `${access.split("_")[1]} ${cost}`,
    about: `${cost} per request, for ${access.replace("_", " ")}s`,
    part: `${access}_${cost}`,
    whole: `${access}_requests`,
    waste: (ratio) => Math.max(1, ratio / usual),
  });
  const COLUMNS = [
    perRequest("global_load", "sectors", 4),
    perRequest("global_store", "sectors", 4),
    perRequest("shared_load", "wavefronts", 1),
    perRequest("shared_store", "wavefronts", 1),
    {
      heading: "divergent branches",
      part: "divergent_branches",
      whole: "branches",
      waste: (ratio) => 2 * ratio,
      isShare: true,
    },
    {
      heading: "active lanes",
      part: "thread_instructions",
      whole: "instructions",
      waste: (ratio) => 2 * (1 - ratio / WARP),
    },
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

  // The code must stay in sight, so only the most telling columns are shown. The output has them all.
  const columnsFor = (lines) => {
    const room = Math.max(
      2,
      Math.floor((SHARE_OF_WIDTH * view.getWrapperElement().clientWidth) / COLUMN_PIXELS)
    );
    const worst = ({ part, whole, waste }) =>
      lines.reduce((most, line) => (line[whole] ? Math.max(most, waste(line[part] / line[whole])) : most), 0);
    const telling = COLUMNS.filter(worst)
      .sort((a, b) => worst(b) - worst(a))
      .slice(0, room);
    return telling.length ? COLUMNS.filter((column) => telling.includes(column)) : COLUMNS.slice(-1);
  };

  /** Shows what `profile --json` wrote, or nothing, if that is null. */
  const show = (profile) => {
    const lines = profile ? totalsByLine(profile) : [];
    if (element.hidden && !lines.length) return;
    const columns = columnsFor(lines);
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
