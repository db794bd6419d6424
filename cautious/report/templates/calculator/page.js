// The page: it reads the form, and writes the answer. Users' text is only ever set as text.
const byId = (id) => document.getElementById(id);
const inputs = model.fields.map((_, at) => byId(`field-${at}`));
const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;
const listed = (parts, word) => parts.length > 1 ? `${parts.slice(0, -1).join(", ")} ${word} ${parts.at(-1)}` : parts[0];
const ACTION_TITLES = { clear: "✓ Cleared", refer: "→ Referred", flag: "⚑ Flagged" };

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function say(id, text) {
  Object.assign(byId(id), { textContent: text ?? "", hidden: !text });
}

// A labelled bar from `low` to `high`, both from 0 to 1.
function barRow(label, kind, low, high, text) {
  const bar = element("i", kind);
  bar.style.cssText = `left:${100 * low}%;width:${100 * (high - low)}%`;
  return element("div", "row", element("span", "", label), element("div", "track", bar), element("span", "", text));
}

function readForm() {
  return model.fields.map((field, at) => {
    let value = null, problem = "";
    try {
      value = readField(field, inputs[at].value);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      problem = error.message;
    }
    inputs[at].setAttribute("aria-invalid", Boolean(problem));
    const isCode = Number.isNaN(value) && !/^blank$/i.test(inputs[at].value.trim());
    const isBeyond = field.span && value !== null && (value < field.span[0] || value > field.span[1]);
    say(`note-${at}`, problem || (isCode ? "In the data, this code means a blank." : isBeyond && `⚠ The data ran from ${field.hint}.`));
    return value;
  });
}

function shownValue(at, values) {
  if (Number.isNaN(values[at])) return "blank";
  return inputs[at].selectedOptions?.[0].text ?? inputs[at].value.trim();
}

function oddity(at, values) {
  const { title, categories } = model.fields[at], { usual, seen } = model.familiar.extents[at];
  const value = values[at], start = `${title} (${shownValue(at, values)})`;
  if (Number.isNaN(value)) return `${title} is blank`;
  if (isOpen(value)) return `${start} allows no usual value`;
  if (categories && !usual[value]) return `${start} is a category that no training row had`;
  const outside = !categories && (value < stored(seen[0]) || value > stored(seen[1]));
  return outside ? `${start} is outside the usual range` : `${start} is unusual for a case like this`;
}

function warning({ unfamiliar, blamed }, values) {
  if (!unfamiliar) return "";
  const more = blamed.length > 4 ? `; and ${blamed.length - 4} more` : "";
  const reasons = blamed.slice(0, 4).map((at) => oddity(at, values)).join("; ");
  return `This case is unlike the training rows: ${reasons}${more}. The answer may be wrong, and the held-out record does not apply.`;
}

function actionSentence({ action, unfamiliar }) {
  if (unfamiliar) return "An unfamiliar case always goes to a person.";
  const marks = [model.limits.clear_below, model.limits.flag_above, 0, 0.5, 1];
  const apart = (digits) => marks.every((mark) => action.chances.every((chance) => percent(mark, digits) !== percent(chance, digits)));
  const [least, most] = action.chances.map((chance) => percent(chance, range(2).find(apart) ?? 2));
  const effect = { refer: "referred to a person", flag: "flagged", clear: "cleared" }[action.kind];
  const ending = action.canChange ? "depending on the unknown values" : "whatever is unknown";
  return `Its chance of ${model.high} is ${least === most ? least : `${least} to ${most}, ${ending}`}, so it is ${effect}.`;
}

function drawBox({ cumulative, withoutUnknowns, precise, unknown }) {
  const steps = (heights) => heights.flatMap((height, k) =>
    [k, k + 1].map((x) => `${(100 * x) / heights.length},${100 - 100 * height}`));
  for (const [id, band] of [["band", cumulative], ["inner-band", withoutUnknowns]]) {
    const [lower, upper] = [0, 1].map((side) => steps(band.map((bounds) => bounds[side])));
    byId(id).setAttribute("points", [...upper, ...lower.reverse()].join(" "));
  }
  byId("lighter").hidden = !unknown.length;
  byId("precise").setAttribute("points", steps(precise.map((_, k) => sum(precise.slice(0, k + 1)))).join(" "));
}

function drawReasons({ terms }, values) {
  const isKnown = (at) => !isOpen(values[at]) && !Number.isNaN(values[at]);
  const largest = terms.filter((term) => term.features.every(isKnown)).sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
  const rows = largest.slice(0, 7).map(({ features, effect }) =>
    [features.map((at) => `${model.fields[at].title}: ${shownValue(at, values)}`).join(", with "), effect]);
  if (largest.length > 7) rows.push(["all other known values", sum(largest.slice(7).map((term) => term.effect))]);
  byId("why").hidden = !rows.length;
  const scale = 2 * Math.max(...rows.map((row) => Math.abs(row[1])), 0.5);
  byId("reasons").replaceChildren(...rows.map(([label, effect]) => barRow(
    label, effect > 0 ? "raises" : "lowers", 0.5 + Math.min(effect, 0) / scale, 0.5 + Math.max(effect, 0) / scale,
    `${effect < 0 ? "−" : "+"}${Math.abs(effect).toFixed(2)}`)));
}

function drawAnswer(found, values, isApproved) {
  const kept = model.classes.filter((_, k) => found.set[k]);
  const phrase = kept.length > 2 && found.set.every(Boolean) ? "any class" : listed(kept.map((name) => `“${name}”`), "or");
  const chance = kept.length > 1 ? "" : `, with a chance of ${percent(clip(found.precise[found.set.indexOf(true)], 0.01, 0.99))}`;
  const outside = found.precise.map((each, k) => (found.set[k] ? 0 : each)), most = Math.max(...outside);
  const rival = most < model.realChance ? "" : ` “${model.classes[outside.indexOf(most)]}” is left out, but ${percent(most)} likely.`;
  const start = model.weighsCosts ? `Under the approved costs, treat “${model.target}” as` : `“${model.target}” is predicted to be`;
  say("headline", `${start} ${phrase}${chance}.${rival}`);
  say("warning", warning(found, values));
  const record = model.records[found.set.map(Number).join("")] ?? model.recordsBySize[kept.length - 1];
  say("record", isApproved && !found.unfamiliar && record);
  say("action-why", found.action && actionSentence(found));
  byId("chances").replaceChildren(...found.byClass.map(([low, high], k) => barRow(
    `${found.set[k] ? "✓ " : ""}${model.classes[k]}`, found.set[k] ? "kept" : "", low, high,
    `${low.toFixed(2)}–${high.toFixed(2)}`)));
  drawBox(found);
  drawReasons(found, values);
}

function update() {
  const values = readForm(), s = byId("s") ? model.steps[byId("s").value] : model.s;
  const unread = model.fields.filter((_, at) => values[at] === null).map((field) => field.title);
  const found = unread.length || values.every((cell) => cell === PENDING) ? null : answer(model, values, s);
  document.body.classList.toggle("unapproved", s !== model.s);
  document.body.classList.toggle("unanswered", !found);
  if (byId("s")) {
    byId("s").setAttribute("aria-valuetext", s);
    say("s-value", s === model.s ? `s = ${s}, as approved` : `s = ${s}, not approved`);
  }
  say("prompt", !found && (unread.length ? `No answer: check ${listed(unread, "and")}.` : "Give a value to get an answer."));
  say("action", found?.action && ACTION_TITLES[found.action.kind]);
  byId("action").className = found?.action?.kind ?? "";
  say("strange", found?.unfamiliar && "⚠ Unfamiliar case");
  byId("chips").replaceChildren(...model.classes.map((name, k) =>
    Object.assign(element("span", found?.set[k] ? "kept" : "", `${found?.set[k] ? "✓ " : ""}${name}`), { title: name })));
  if (found) drawAnswer(found, values, s === model.s);
}

const refresh = () => { update(); ask(); };
byId("case").addEventListener("input", refresh);
// The form's fields are emptied only after this event.
byId("case").addEventListener("reset", () => { skipped.clear(); setTimeout(refresh); });
byId("case").addEventListener("submit", (event) => event.preventDefault());
byId("s")?.addEventListener("input", update);
byId("s-back")?.addEventListener("click", () => {
  byId("s").value = model.steps.indexOf(model.s);
  update();
});
