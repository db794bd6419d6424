"""`python -m cautious`."""

import sys

from cautious.cli import main

sys.exit(main())
