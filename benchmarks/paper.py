"""The seven methods of Destercke & Yang on their 19 data sets, beside the published table."""

import time

from benchmarks.paper_sets import LARGE_ROWS, find_sets, parser, report_progress, store_run
from cautious.studies.statements import statistics
from cautious.studies.stored_runs import published
from cautious.studies.study import study

REPRODUCED = ["B/F", "C/F", "B/N", "C/N"]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--cut", type=int, default=5, help="classes; only 5 is stored")
    options = arguments.parse_args()
    openers, start = find_sets(options.folder, options.cut), time.perf_counter()
    result = study(openers, n_jobs=options.jobs, progress=report_progress, widen=False)
    seconds = time.perf_counter() - start
    if result.failures or result.test is None:
        raise SystemExit(str(result.failures))
    ours = 100 * result.table()
    print(ours.round(1), "\nMeans:", ours.mean().round(1).to_dict())
    print(statistics(result.test), f"\nThe study took {seconds:.0f} s.")
    if options.output or options.cut == 5:
        store_run(result.results, "paper", options.output)
    if options.cut == 5:
        large = [name for name, opener in openers.items() if len(opener().dataset) > LARGE_ROWS]
        gaps = (ours - published("u65"))[REPRODUCED].abs()
        sizes = (result.table("mean_size") - published("size"))[["C/F", "C/N"]].abs()
        print(
            f"Largest gap on the {len(large)} large sets:", gaps.loc[large].max().round(2).to_dict()
        )
        print("Mean gap on all:", gaps.mean().round(2).to_dict())
        print(
            "Largest gap in set size on the large sets:", sizes.loc[large].max().round(3).to_dict()
        )


if __name__ == "__main__":
    main()
