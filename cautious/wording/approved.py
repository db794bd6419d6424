"""An approved model in sentences: which one it is, and what its file gives away."""

import numpy as np

from cautious.analysis.analysis import Analysis
from cautious.analysis.approved import ApprovedModel
from cautious.phrases import counted, names, quoted

FINGERPRINT_NOTE = (
    "The fingerprint tells models apart and catches accidents. It is no signature: anyone can "
    "make a file with a fingerprint that matches its contents."
)
_FEW_ROWS = 5


def in_use_sentence(model: ApprovedModel) -> str:
    return (
        f"By the approved model {model.fingerprint} (learner: {model.learner.title}), approved on "
        f"{model.approval.date} from {counted(model.training_rows, 'row')} of "
        f"{quoted(model.approval.data_name)}."
    )


def reveals(model: ApprovedModel) -> list[str]:
    """What any file of this learner shows of the training rows."""
    found = [
        "It holds no training row. It does hold the names of the file, its columns and their "
        "categories; each number's least and greatest value and some quantiles; counts of rows by "
        f"bin and class; and up to 64 averages of {_FEW_ROWS} or more similar rows.",
        model.learner.reveals,
    ]
    return list(filter(None, found))


def exposures(analysis: Analysis) -> list[str]:
    """Where this table's summaries come close to single rows."""
    dataset, found = analysis.dataset, []
    counts = np.bincount(dataset.training.ranks, minlength=len(analysis.classes))
    if small := [name for name, n in zip(analysis.classes, counts, strict=True) if n < _FEW_ROWS]:
        found.append(
            f"Fewer than {_FEW_ROWS} rows have the class {names(small, 'or')}, so the fitted "
            "numbers may give away much about those rows. To prevent that, merge classes."
        )
    rare = [
        field.title
        for index, field in enumerate(dataset.schema.fields)
        if field.feature.categories is not None
        and (
            np.unique(dataset.training.features.values[:, index], return_counts=True)[1] == 1
        ).any()
    ]
    if rare:
        found.append(
            f"The file lists every category of {names(rare)}, and only one row has some of them. "
            "Leave out a column whose values could identify someone."
        )
    return found
