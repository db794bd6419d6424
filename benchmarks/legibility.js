() => {
  const LEAST_PLOT = 110, LEAST_TEXT = 8, faults = [];

  // A label's corners on screen, without the blank above and below its letters.
  const corners = text => {
    const {x, y, width, height} = text.getBBox(), matrix = text.getScreenCTM();
    const blank = 0.22 * parseFloat(getComputedStyle(text).fontSize);
    return [[x + 0.5, y + blank], [x + width - 0.5, y + blank], [x + width - 0.5, y + height - blank], [x + 0.5, y + height - blank]]
      .map(point => new DOMPoint(...point).matrixTransform(matrix));
  };
  // Two rectangles, slanted or not, are apart if some edge's direction separates them.
  const apart = (a, b) => [a, b].some(box => [0, 1].some(side => {
    const dx = box[side + 1].x - box[side].x, dy = box[side + 1].y - box[side].y;
    const [first, second] = [a, b].map(each => each.map(({x, y}) => x * dx + y * dy));
    return Math.max(...first) <= Math.min(...second) || Math.max(...second) <= Math.min(...first);
  }));

  for (const plot of document.querySelectorAll(".js-plotly-plot")) {
    if (!plot.checkVisibility()) continue;
    const say = fault => faults.push(`${plot.layout.meta}: ${fault}`);
    const frame = plot.querySelector(".main-svg").getBoundingClientRect();
    for (const area of plot.querySelectorAll(".nsewdrag")) {
      const {width, height} = area.getBoundingClientRect();
      if (width < LEAST_PLOT || height < 20) say(`a plot is ${Math.round(width)} by ${Math.round(height)} px`);
    }
    const labels = [...plot.querySelectorAll("svg text")]
      .filter(text => text.textContent.trim() && text.getBoundingClientRect().width && getComputedStyle(text).opacity !== "0")
      .map(text => ({text, words: `“${text.textContent}”`, box: corners(text)}));
    labels.forEach(({text, words, box}, at) => {
      const {a, b} = text.getScreenCTM();
      const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      if (size < LEAST_TEXT) say(`${words} is ${size.toFixed(1)} px high`);
      if (box.some(({x, y}) => x < frame.left - 2 || x > frame.right + 2 || y < frame.top - 2 || y > frame.bottom + 2)) say(`${words} is cut off`);
      const other = labels.slice(0, at).find(each => !apart(box, each.box));
      if (other) say(`${words} overprints ${other.words}`);
    });
  }

  for (const chip of document.querySelectorAll(".chips > *")) {
    if (chip.scrollWidth > chip.clientWidth + 1) faults.push(`the chip “${chip.textContent}” is cut off`);
  }
  const main = document.querySelector("[data-testid=stMain], [data-testid=stAppScrollToBottomContainer]") ?? document.documentElement;
  if (main.scrollWidth > main.clientWidth + 1) faults.push(`the page is ${main.scrollWidth} px wide`);
  return faults;
}
