// Keeps the storage of the page that has put storage.html in a frame; see storage.js.
// Only another file can frame a file, but any site could frame a page on a server.
/* global openOwnStorage */
if (location.protocol === "file:" && parent !== window) {
  const tell = (message) => parent.postMessage(message, "*");
  const { entries, problem, write } = openOwnStorage((...change) => tell({ change }));
  addEventListener("message", async ({ source, data }) => {
    if (source === parent) tell({ problem: await write(...data) });
  });
  tell({ entries, problem });
}
