"""Which pairs, and on a wide table which features, the data give enough evidence for."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cautious.aliases import Floats
from cautious.learners.additive.design import Pair
from cautious.learners.additive.newton import Fit
from cautious.learners.additive.priors import CurvePrior, pair_prior

_TRIED_VARIANCES = np.geomspace(1e-4, 3, 19)
_SHORTLIST = 30
# The log Bayes factor that a pair needs, beyond the log of how many were tried.
_PAIR_EVIDENCE = 2.0


class Candidate(NamedTuple):
    pair: Pair
    shares: Floats
    variance: float
    evidence: float


def strongest_curves(fit: Fit, curves: Sequence[CurvePrior], most: int) -> list[CurvePrior]:
    """Those that best explain what the fit still misses, if more than luck among so many would."""
    slopes, evidence = fit.slopes(), []
    for curve in curves:
        columns = curve.basis.columns(fit.values[:, curve.basis.feature])
        columns *= np.sqrt(curve.shares)[:, None]
        information = (columns * slopes.curvature) @ columns.T
        evidence.append(_evidence(columns @ slopes.gradient, information)[0])
    best = np.argsort(np.negative(evidence), kind="stable")[:most]
    return [curves[index] for index in best if evidence[index] > np.log(len(curves)) / 2]


def strongest_pairs(fit: Fit, most: int) -> list[Candidate]:
    """The pairs that best explain what the fit still misses, if more than luck would."""
    shortlist, count = _shortlist(fit)
    if not shortlist:
        return []
    slopes, design = fit.slopes(), fit.design
    edges = np.cumsum([0, *(len(shares) for _, shares in shortlist)])
    spans = [slice(*ends) for ends in pairwise(edges)]
    gradient, shared = np.zeros(edges[-1]), np.zeros((len(fit.point), edges[-1]))
    own = [np.zeros((len(shares), len(shares))) for _, shares in shortlist]
    for rows, columns in fit.blocks():
        products = np.vstack([design.products(pair, columns) for pair, _ in shortlist])
        weighted = products * slopes.curvature[rows]
        gradient += products @ slopes.gradient[rows]
        shared[: design.size] += columns @ weighted.T
        shared[design.size :] += fit.likelihood.mixed(slopes, rows) @ products.T
        for information, span in zip(own, spans, strict=True):
            information += weighted[span] @ products[span].T
    # What the fitted terms could explain as well is no information about the pair.
    explained, found = fit.root @ shared, []
    for (pair, shares), information, span in zip(shortlist, own, spans, strict=True):
        roots = np.sqrt(shares)
        left = (information - explained[:, span].T @ explained[:, span]) * np.outer(roots, roots)
        evidence, variance = _evidence(gradient[span] * roots, left)
        if evidence > np.log(count) + _PAIR_EVIDENCE:
            found.append(Candidate(pair, shares, variance, evidence))
    return sorted(found, key=lambda candidate: -candidate.evidence)[:most]


def _shortlist(fit: Fit) -> tuple[list[tuple[Pair, Floats]], int]:
    """The likeliest new pairs by a rough score test of all at once, and how many there are."""
    usable = [index for index, curve in enumerate(fit.curves) if len(curve.paired)]
    taken = {(pair.first, pair.second) for pair in fit.design.pairs}
    new = [
        (one, other)
        for one, other in zip(*np.triu_indices(len(usable), 1), strict=True)
        if (usable[one], usable[other]) not in taken
    ]
    count = len(new)
    if count > _SHORTLIST:
        statistics = _rough_statistics(fit, usable)
        new = sorted(new, key=lambda pair: -statistics[pair])[:_SHORTLIST]
    return [pair_prior(fit.curves, usable[a], usable[b], fit.n_rows) for a, b in new], count


def _rough_statistics(fit: Fit, usable: list[int]) -> Floats:
    """For every two curves, how far their products' squared slopes exceed what luck gives."""
    paired, slopes = [fit.curves[index].paired for index in usable], fit.slopes()
    chosen = np.concatenate(
        [fit.design.edges[i] + np.arange(len(each)) for i, each in zip(usable, paired, strict=True)]
    )
    starts = np.cumsum([0, *map(len, paired)])[:-1]
    roots = np.sqrt(np.concatenate(paired))[:, None]
    gradients, expected = np.zeros((len(chosen),) * 2), np.zeros((len(usable),) * 2)
    for rows, columns in fit.blocks():
        smooth = columns[chosen] * roots
        gradients += (smooth * slopes.gradient[rows]) @ smooth.T
        squares = np.add.reduceat(smooth**2, starts)
        expected += (squares * slopes.curvature[rows]) @ squares.T
    found = np.add.reduceat(np.add.reduceat(gradients**2, starts), starts, axis=1)
    spreads = np.array([np.linalg.norm(each) for each in paired])
    return (found / (expected + 1) - 1) / np.outer(spreads, spreads)


def _evidence(gradient: Floats, information: Floats) -> tuple[float, float]:
    """The highest log Bayes factor for new columns that share a prior variance, and that one."""
    sizes, axes = np.linalg.eigh(information)
    variances = _TRIED_VARIANCES[:, None]
    spreads = 1 + variances * np.maximum(sizes, 0)
    factors = (variances * (gradient @ axes) ** 2 / spreads - np.log(spreads)).sum(axis=1) / 2
    return float(factors.max()), float(_TRIED_VARIANCES[factors.argmax()])
