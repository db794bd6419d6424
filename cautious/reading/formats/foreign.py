"""Formats that are recognised but not read."""

import re

from cautious.errors import InputError

READ = "CSV, TSV, xlsx, xls, ods, SPSS, Stata, SAS, ARFF and Parquet"
_SAVE = "Save the table as CSV or xlsx."
_UNPACK = "Unpack it first; only gzip is undone here."
_KNOWN = (
    (
        rb"RD[XAB][23]\n|[XB]\n\x00\x00\x00[\x02\x03]|A\n[23]\n\d+\n",
        "R data (RData or rds)",
        "In R, save the table with write.csv().",
    ),
    (rb"ARROW1\x00|FEA1\x00", "Arrow or Feather", "Save the table as Parquet or CSV."),
    (rb"MATLAB \d\.\d MAT-file", "MATLAB data", _SAVE),
    (rb"\x89HDF", "HDF5", _SAVE),
    (rb"SQLite format 3\x00", "an SQLite database", _SAVE),
    (rb"\x00\x01\x00\x00Standard (Jet|ACE)", "an Access database", _SAVE),
    (rb"\x93NUMPY", "a NumPy array", _SAVE),
    (rb"\x80[\x04\x05]\x95|\x80[\x02\x03]c", "a Python pickle", _SAVE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "a picture", _SAVE),
    (rb"BZh\d1AY|\xfd7zXZ", "packed with bzip2 or xz, as R's files can be", _UNPACK),
    (rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "a 7z, rar or zstd archive", _UNPACK),
    (
        rb'(?i)\s*(%PDF|<\?xml|<!doctype|<html|\[\s*[\[{]|\{\s*"[^"]*"\s*:)',
        "PDF, HTML, XML or JSON",
        _SAVE,
    ),
)


def refuse_foreign(content: bytes) -> None:
    for sign, what, cure in _KNOWN:
        if re.match(sign, content[:1000]):
            raise InputError(f"The file is {what}, which Cautious does not read. {cure}")
