// The costs as plain inputs. Streamlit's own grid drops keys while charts are being redrawn.

const ROW_STEPS = {Enter: 1, ArrowDown: 1, ArrowUp: -1};

function build({classes, cells}, send) {
  const table = document.createElement("table");
  const heading = (row, name) =>
    Object.assign(row.appendChild(document.createElement("th")), {textContent: name, title: name});
  const top = table.insertRow();
  for (const name of ["predicted ↓ true →", ...classes]) heading(top, name);
  const inputs = cells.map((texts, k) => {
    const row = table.insertRow();
    heading(row, classes[k]);
    return texts.map((value, j) => Object.assign(row.insertCell().appendChild(document.createElement("input")), {
      value, autocomplete: "off", ariaLabel: `Predicting ${classes[k]} when ${classes[j]} is true`,
    }));
  });
  const report = () => send(inputs.map(row => row.map(input => input.value)));

  inputs.forEach((row, k) => row.forEach((input, j) => {
    input.onchange = report;
    input.onfocus = () => input.select();
    input.onkeydown = event => {
      const next = inputs[k + ROW_STEPS[event.key]]?.[j];
      if (!next) return;
      event.preventDefault();
      next.focus();
    };
    input.onpaste = event => {
      const block = event.clipboardData.getData("text").trimEnd().split(/\r?\n/).map(line => line.split("\t"));
      if (block.flat().length < 2) return;
      event.preventDefault();
      block.forEach((texts, down) => texts.forEach((text, across) => {
        const cell = inputs[k + down]?.[j + across];
        if (cell) cell.value = text;
      }));
      report();
    };
  }));
  return table;
}

// It is built once, so that no run writes over what is being typed.
export default function ({data, parentElement, setStateValue}) {
  const table = parentElement.querySelector("table")
    ?? parentElement.appendChild(build(data, texts => setStateValue("texts", texts)));
  table.className = "cost-grid";
  table.querySelectorAll("input").forEach((input, at) =>
    Object.assign(input, {disabled: data.locked, ariaInvalid: String(data.refused.includes(at))}));
}
