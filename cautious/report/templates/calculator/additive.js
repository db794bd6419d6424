// The additive learner's answer, as learners/additive/posterior.py and learners/widened.py give it.
// A case is one number a feature: NaN for a gap, and a category's position for a category.
const sum = (values) => values.reduce((total, value) => total + value, 0);
const range = (count) => [...Array(count).keys()];
const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const softplus = (x) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));

// One feature's columns, and the variance that not knowing its effect adds.
function basisColumns({ knots, table }, field, value, [gapVariance, otherVariance]) {
  if (Number.isNaN(value)) return [table[knots.length], gapVariance];
  const other = [table[knots.length + 1], otherVariance];
  if (field.categories && value >= field.categories.length) return other;
  if (field.categories && !field.ordered) {
    return knots.includes(value) ? [table[knots.indexOf(value)], 0] : other;
  }
  const next = knots.findIndex((knot) => knot > value);
  if (next <= 0) return [table[next ? knots.length - 1 : 0], 0];
  const onward = (value - knots[next - 1]) / (knots[next] - knots[next - 1]);
  return [table[next - 1].map((low, at) => low + onward * (table[next][at] - low)), 0];
}

// The log-odds of (low, cut] against (cut, high], and its slopes by those three.
function splitLogOdds(low, cut, high) {
  const near = -Math.expm1(low - cut), far = -Math.expm1(cut - high);
  return [
    cut - softplus(low) + softplus(-high) + Math.log(near / far),
    [1 - 1 / near - sigmoid(low), 1 / near + 1 / far - 1, 1 - 1 / far - sigmoid(-high)],
  ];
}

// All that does not depend on s: the score's terms, and each split's log-odds and standard error.
function locate({ state, fields, splits }, values) {
  const bases = state.bases.map((basis, at) =>
    basisColumns(basis, fields[basis.feature], values[basis.feature], state.unknown_variances[at]));
  const parts = [
    ...bases.map(([columns], at) => [[at], columns]),
    ...state.surfaces.map(({ bases: [a, b], left, right }) =>
      [[a, b], left.map((column, at) => bases[a][0][column] * bases[b][0][right[at]])]),
  ];
  let size = 0;
  const terms = parts.map(([own, columns]) => ({
    features: own.map((at) => state.bases[at].feature),
    effect: sum(columns.map((column) => column * state.coefficients[size++])),
  }));
  const score = sum(terms.map((term) => term.effect)), unknown = sum(bases.map((each) => each[1]));
  const columns = parts.flatMap((part) => part[1]);

  // The root of the covariance is a lower triangle, stored row after row.
  const root = (row, column) => (column > row ? 0 : state.root[(row * (row + 1)) / 2 + column]);
  const whitened = range(size + state.thresholds.length).map((row) => {
    let total = 0;
    for (let at = 0; at <= row && at < size; at++) total += root(row, at) * columns[at];
    return total;
  });
  const edges = [-Infinity, ...state.thresholds, Infinity];
  const odds = splits.map(([first, cut, last]) => {
    const places = [first, cut + 1, last + 1];
    const [logOdds, slopes] = splitLogOdds(...places.map((at) => edges[at] - score));
    const byScore = -sum(slopes);
    const byThresholds = (row) => sum(places.map((at, side) =>
      Number.isFinite(edges[at]) ? slopes[side] * root(row, size + at - 1) : 0));
    const squares = whitened.map((value, row) =>
      (byScore * value + (row < size ? 0 : byThresholds(row))) ** 2);
    return { logOdds, error: Math.sqrt(sum(squares) + byScore ** 2 * unknown) };
  });
  return { terms, score, odds };
}

// Each split's lower, precise and upper chance of its lower side.
function splitBounds({ odds }, remoteness, s) {
  const excess = s * Math.max(remoteness - 1, 0), doubt = excess / (excess + 4);
  const side = (sign) => odds.map((each) => sigmoid(each.logOdds + sign * each.error * Math.sqrt(s / 2)));
  return {
    lower: side(-1).map((bound) => (1 - doubt) * bound),
    precise: side(0),
    upper: side(1).map((bound) => bound + doubt * (1 - bound)),
  };
}
