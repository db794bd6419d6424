// From the splits' bounds to a set and an action, as credal/ and decisions/ do it.

// A credal set is its lower expectation, and the precise distribution inside it.
function pBox({ lower, precise, upper }) {
  const low = [...lower, 1].map((_, k, all) => Math.min(...all.slice(k)));
  const [middle, high] = [precise, upper].map((side) =>
    [...side, 1].map((_, k, all) => Math.max(...all.slice(0, k + 1))));
  const chance = (event) => sum(event.map((inside, first) => {
    if (!inside || event[first - 1]) return 0;
    const last = [...event, false].indexOf(false, first) - 1;
    return Math.max(low[last] - (high[first - 1] ?? 0), 0);
  }));
  const least = (f) => sum([...new Set(f)].sort((a, b) => a - b).map((level, at, levels) =>
    at ? (level - levels[at - 1]) * chance(f.map((value) => value >= level)) : level));
  return { least, precise: middle.map((value, k) => value - (middle[k - 1] ?? 0)) };
}

function dichotomyTree({ lower, precise, upper }, splits) {
  const expectation = (f, low, high) => {
    let next = 0; // The splits are in preorder.
    const below = (first, last) => {
      if (first === last) return f[first];
      const node = next++, cut = splits[node][1];
      const left = below(first, cut), right = below(cut + 1, last);
      return right + (left > right ? low : high)[node] * (left - right);
    };
    return below(0, splits.length);
  };
  const ranks = range(splits.length + 1);
  return {
    least: (f) => expectation(f, lower, upper),
    precise: ranks.map((k) => expectation(ranks.map((at) => +(at === k)), precise, precise)),
  };
}

const expectationBounds = (credal, f) => [credal.least(f), 0 - credal.least(f.map((value) => -value))];
const firstLeast = (values, tolerance) => values.findIndex((value) => value <= Math.min(...values) + tolerance);

const RULES = {
  maximality: (credal, cost, tolerance) => cost.map((own) =>
    cost.every((rival) => credal.least(own.map((value, k) => value - rival[k])) <= tolerance)),
  intervalDominance(credal, cost, tolerance) {
    const bounds = cost.map((own) => expectationBounds(credal, own));
    return bounds.map(([best]) => best - Math.min(...bounds.map((each) => each[1])) <= tolerance);
  },
  minimax(credal, cost, tolerance) {
    const safest = firstLeast(cost.map((own) => expectationBounds(credal, own)[1]), tolerance);
    return cost.map((_, k) => k === safest);
  },
  utility({ precise }) {
    const order = range(precise.length).sort((a, b) => precise[b] - precise[a]);
    const losses = order.map((_, at) =>
      -sum(order.slice(0, at + 1).map((k) => precise[k])) * (1.6 / (at + 1) - 0.6 / (at + 1) ** 2));
    return precise.map((_, k) => order.indexOf(k) <= firstLeast(losses, 1e-12));
  },
};

// The precise chances do not depend on s, so neither does this.
function triage({ line, clear_below, flag_above }, precise, unfamiliar) {
  const chance = Math.round(1e12 * Math.min(Math.max(sum(precise.slice(line)), 0), 1)) / 1e12;
  const clear = chance < clear_below, flag = chance > flag_above && (!clear || chance >= 0.5);
  return { chance, kind: unfamiliar ? "refer" : flag ? "flag" : clear ? "clear" : "refer" };
}

function answer(model, values, s) {
  const located = locate(model, values), { remoteness, blamed } = familiarity(model.familiar, values);
  const bounds = splitBounds(located, remoteness, s), ranks = range(model.classes.length);
  const credal = model.nested ? dichotomyTree(bounds, model.splits) : pBox(bounds);
  const chancesOf = (within) => ranks.map((k) =>
    expectationBounds(credal, ranks.map((at) => +within(at, k))));
  return {
    set: RULES[model.rule](credal, model.cost, model.tolerance),
    precise: credal.precise,
    byClass: chancesOf((at, k) => at === k),
    cumulative: chancesOf((at, k) => at <= k),
    terms: located.terms,
    score: located.score,
    unfamiliar: remoteness > 1,
    blamed,
    action: model.limits && triage(model.limits, credal.precise, remoteness > 1),
  };
}
