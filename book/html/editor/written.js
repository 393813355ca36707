// The files that a program has written: each can be downloaded, and pictures are shown.
/* exported newWritten */
/* global dom, download, readNetpbm */

/** @param {(path: string) => string} nameOf */
function newWritten(nameOf) {
  const { html, button } = dom;
  const MOST_PICTURES = 24;
  const MOST_PIXELS = 4096 * 4096; // that the page itself decodes after one run
  const LEAST_SIDE = 400; // in pixels; a smaller picture is magnified
  const TYPES = { bmp: "bmp", png: "png", gif: "gif", jpg: "jpeg", jpeg: "jpeg", svg: "svg+xml" };
  const element = html("div", { class: "written" });
  let pixelsLeft = 0;

  const typeOf = (path) => Object.keys(TYPES).find((ending) => path.toLowerCase().endsWith(`.${ending}`));
  const isNetpbm = (bytes) => /^P[1-6]\s/.test(String.fromCharCode(...bytes.subarray(0, 3)));

  const magnify = (picture, width, height) => {
    picture.style.width = `${width * Math.max(1, Math.floor(LEAST_SIDE / Math.max(width, height)))}px`;
    return picture;
  };

  const damaged = () => html("p", {}, "This picture is damaged, or too large to show.");

  const draw = (bytes, label) => {
    const pixels = readNetpbm(bytes, pixelsLeft);
    if (!pixels) return damaged();
    const { width, height } = pixels;
    pixelsLeft -= width * height;
    const canvas = html("canvas", { width, height, role: "img", "aria-label": label });
    canvas.getContext("2d").putImageData(pixels, 0, 0);
    return magnify(canvas, width, height);
  };

  // A data: address has no origin, so a script in an SVG could do nothing even if it were opened alone.
  const decode = (bytes, type, label) => {
    const image = html("img", { alt: label });
    const reader = new FileReader();
    reader.onload = () => (image.src = reader.result);
    reader.readAsDataURL(new Blob([bytes], { type: `image/${TYPES[type]}` }));
    image.onload = () => magnify(image, image.naturalWidth, image.naturalHeight);
    image.onerror = () => image.replaceWith(damaged());
    return image;
  };

  const saver = (path, bytes) => {
    const size =
      bytes.length < 10000 ? dom.plural(bytes.length, "byte") : `${Math.round(bytes.length / 1000)} kB`;
    return button(`Download ${nameOf(path)} (${size})`, () => download(path.split("/").pop(), bytes));
  };

  const figure = ([path, bytes]) => {
    const label = `The picture ${nameOf(path)}, which the program wrote`;
    const picture = isNetpbm(bytes) ? draw(bytes, label) : decode(bytes, typeOf(path), label);
    return html("div", { class: "picture" }, picture, saver(path, bytes));
  };

  /** @type {(files: Object<string, Uint8Array>) => void} */
  const show = (files) => {
    pixelsLeft = MOST_PIXELS;
    const all = Object.entries(files);
    const pictures = all.filter(([path, bytes]) => typeOf(path) || isNetpbm(bytes)).slice(0, MOST_PICTURES);
    const others = all.filter((file) => !pictures.includes(file));
    element.replaceChildren(...pictures.map(figure), ...others.map((file) => saver(...file)));
  };

  return { element, show };
}
