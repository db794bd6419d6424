// <cautious-view> shows a figure or some HTML, and swaps it for a ready-made frame as s moves.
// The dashboard, the slide and the report all draw through it. It computes nothing.

const REST_MS = 200;

const views = new Set();
let painting = false, resting = 0;

// Views on screen are drawn at the next paint; the others, one at a time, once all is still.
function repaint() {
  if (painting) return;
  painting = true;
  requestAnimationFrame(() => {
    painting = false;
    const waiting = [...views].filter(view => view.isDue);
    for (const view of waiting.filter(view => view.isOnScreen)) view.draw();
    clearTimeout(resting);
    resting = setTimeout(drawOneMore, REST_MS);
  });
}

function drawOneMore() {
  const view = [...views].find(view => view.isDue);
  view?.draw();
  if (view) resting = setTimeout(drawOneMore);
}

// The reverse of `views.packed`.
async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const resizes = new ResizeObserver(entries => entries.forEach(entry => entry.target.refresh()));
const arrivals = new IntersectionObserver(repaint);

class View extends HTMLElement {
  // By tag, the content at each s: {"0.5": {figure}, ...}. `thumb` gives the s now pointed at.
  static frames = new Map();
  static thumb = () => null;
  static refreshAll = () => views.forEach(view => view.refresh());

  #shown = "";
  #width = 0;

  connectedCallback() {
    views.add(this);
    resizes.observe(this);
    arrivals.observe(this);
    if (this.dataset.figure) this.show({content: {figure: JSON.parse(this.dataset.figure)}});
    this.refresh();
  }

  disconnectedCallback() {
    views.delete(this);
    resizes.unobserve(this);
    arrivals.unobserve(this);
    this.querySelectorAll(".js-plotly-plot").forEach(plot => Plotly.purge(plot));
    this.replaceChildren();
    this.#shown = "";
  }

  // `given`: {content: {figure} or {html}, tag, s, download}. With `onPick`, points can be clicked.
  show(given, onPick) {
    if (given.tag !== this.given?.tag) this.style.minHeight = "";
    Object.assign(this, {given, onPick});
    const {figure} = given.content;
    if (figure) {
      this.setAttribute("role", "figure");
      this.setAttribute("aria-label", figure.layout.meta);
      if (!this.#shown) this.style.minHeight = `${figure.layout.height}px`;
    }
    this.refresh();
  }

  get content() {
    return View.frames.get(this.given.tag)?.[View.thumb()] ?? this.given.content;
  }

  get isDue() {
    return this.hasAttribute("aria-busy") && Boolean(window.Plotly);
  }

  get isOnScreen() {
    const {top, bottom} = this.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  refresh() {
    if (!this.given) return;
    const {html} = this.content;
    if (html === undefined) {
      this.setAttribute("aria-busy", "true");
      repaint();
    } else if (html !== this.#shown) {
      // Text never gives back a line while s moves, or all below it would jump.
      if (this.#shown && View.thumb() !== this.given.s) this.style.minHeight = `${this.offsetHeight}px`;
      this.innerHTML = this.#shown = html;
    }
  }

  draw() {
    this.removeAttribute("aria-busy");
    const text = JSON.stringify(this.content.figure), width = Math.floor(this.clientWidth);
    if (!width || (text === this.#shown && width === this.#width)) return;
    this.#shown = text;
    this.#width = width;
    const figure = JSON.parse(text);
    rulerFamily = getComputedStyle(this).fontFamily;
    figure.layout.font = {...figure.layout.font, family: rulerFamily};
    const panels = fitted(figure, width);
    if (!this.querySelector(".panels")) this.#furnish();
    const holder = this.querySelector(".panels");
    for (const plot of [...holder.children].slice(panels.length)) {
      Plotly.purge(plot);
      plot.remove();
    }
    panels.forEach(({data, layout}, at) => {
      const isNew = !holder.children[at];
      const plot = holder.children[at] ?? holder.appendChild(document.createElement("div"));
      // A mark that moves over the same picture is much quicker to draw than the picture.
      const picture = JSON.stringify([data, {...layout, shapes: null}]);
      if (picture === plot.picture) Plotly.relayout(plot, {shapes: layout.shapes ?? []});
      else Plotly.react(plot, data, layout, CONFIG);
      plot.picture = picture;
      if (isNew) this.#listen(plot);
    });
    this.classList.toggle("scrolls", panels.some(({layout}) => layout.width > width + 1));
    this.classList.toggle("picks", Boolean(this.onPick));
    this.style.minHeight = "";
  }

  #furnish() {
    this.innerHTML = `<div class="panels"></div><p class="more quiet">Scroll sideways for the rest.</p>`;
    if (!this.given.download) return;
    const button = this.appendChild(document.createElement("button"));
    Object.assign(button, {textContent: "Download SVG", onclick: () => this.#save()});
  }

  #listen(plot) {
    plot.on("plotly_click", ({points: [{x, y, pointIndex}]}) => this.onPick?.([x, y, pointIndex]));
    // A browser follows a tap with a mouse's events, which Plotly would take for a second click.
    plot.addEventListener("touchend", event => this.onPick && event.cancelable && event.preventDefault());
  }

  // For print: one width on any screen, and dark on white in any theme.
  async #save() {
    rulerFamily = "Helvetica, Arial, sans-serif";
    const [{data, layout}] = fitted(structuredClone(this.content.figure), 900);
    Object.assign(layout, {paper_bgcolor: "white", font: {family: rulerFamily}});
    const picture = await Plotly.toImage({data, layout}, {format: "svg", width: layout.width, height: layout.height, imageDataOnly: true});
    const file = new Blob([picture.replaceAll(INK_RGB, "rgb(29, 37, 48)")], {type: "image/svg+xml"});
    const link = Object.assign(document.createElement("a"), {href: URL.createObjectURL(file), download: `${this.given.download}.svg`});
    link.click();
    URL.revokeObjectURL(link.href);
  }
}

// Paper has a width of its own, and no time to wait for.
matchMedia("print").addEventListener("change", () => views.forEach(view => view.given?.content.figure && view.draw()));

customElements.define("cautious-view", View);
