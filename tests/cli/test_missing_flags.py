import json

import pytest

from cautious.cli import main

ROWS = [f"{n % 9},{['NA', 'EU'][n % 2]},{[1, 2, 3, 4, -8][n % 5]}\n" for n in range(40)]


@pytest.mark.parametrize(
    ("flags", "classes", "gaps"),
    [
        ([], "1 2 3 4", True),
        (["--missing", "4", "--not-missing", "Region=NA"], "1 2 3", False),
        (["--missing", "y=1", "--not-missing", "y=-8"], "-8 2 3 4", True),
        (["--classes", "1,2,3,4,-8"], "1 2 3 4 -8", True),
    ],
)
def test_values_are_missing_or_not_as_told(tmp_path, capsysbinary, flags, classes, gaps):
    (path := tmp_path / "table.csv").write_text("x,region,y\n" + "".join(ROWS))
    assert main(["inspect", str(path), "--json", *flags]) == 0
    result = json.loads(capsysbinary.readouterr().out)
    assert (result["classes"], "region" not in result["features"]) == (classes.split(), gaps)
