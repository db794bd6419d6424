// Measuring and wrapping labels, which hold Plotly's markup: tags, <br> and entities.

const LINE = 17;
const ruler = document.createElement("canvas").getContext("2d");
let rulerFamily = "sans-serif";

const linesOf = label => String(label ?? "").split("<br>");
const wordsOf = label => linesOf(label).join(" ").match(/(?:<[^>]*>|[^ ])+/g) ?? [];
const mostOf = values => values.reduce((most, value) => Math.max(most, value), 0);

function widthOf(label, size = 13) {
  ruler.font = `${String(label).includes("<b>") ? "bold " : ""}${size}px ${rulerFamily}`;
  const bare = line => line.replace(/<[^>]*>/g, "").replace(/&#?\w+;/g, "&");
  return mostOf(linesOf(label).map(line => ruler.measureText(bare(line)).width));
}

const widest = (labels, size) => mostOf(labels.map(label => widthOf(label, size)));
const tallest = labels => mostOf(labels.map(label => linesOf(label).length));

// The start of a line that fits, and the rest. Tags and entities are never cut.
function cut(line, room, size) {
  const marks = line.match(/<[^>]*>|&#?\w+;|./gu) ?? [];
  let count = 1;
  while (count < marks.length && widthOf(marks.slice(0, count + 1).join(""), size) <= room) count++;
  return [marks.slice(0, count).join(""), marks.slice(count).join("")];
}

function wrapped(label, room, size = 13, mostLines = 3) {
  if (widthOf(label, size) <= room && linesOf(label).length <= mostLines) return label;
  // Only a label's first line carries its <b>, so the others are measured as if they did.
  const weight = String(label).includes("<b>") ? "<b>" : "";
  const lines = [];
  for (let word of wordsOf(label)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(weight + longer, size) <= room) {
      lines[lines.length - 1] = longer;
      continue;
    }
    while (word) {
      const [start, rest] = widthOf(word, size) <= room ? [word, ""] : cut(word, room, size);
      lines.push(start);
      word = rest;
    }
  }
  if (lines.length > mostLines) {
    const end = String(label).endsWith(TRUTH_MARK) ? `… ${TRUTH_MARK}` : "…";
    const rest = weight + lines.splice(mostLines - 1).join(" ");
    const [start] = cut(rest, room - widthOf(weight + end, size), size);
    lines.push(start.slice(weight.length).replace(/[ …]+$/, "") + end);
  }
  return lines.join("<br>");
}
