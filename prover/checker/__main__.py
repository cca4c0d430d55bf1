"""Check certificates from the command line. Status 0 means that every one was verified, and 1 that some was not."""

import argparse
import sys
from pathlib import Path

from .certificate import certificates_in, check

parser = argparse.ArgumentParser(prog="checker", description=__doc__)
parser.add_argument("certificate", type=Path, help="a certificate's folder, or a folder of them")
try:
    reports = [check(folder) for folder in certificates_in(parser.parse_args().certificate)]
except MemoryError:
    reports = []  # the message has to wait until the traceback has let go of what was read
if not reports:
    parser.exit(3, "error: memory ran out, so nothing is verified or rejected\n")
print(*reports, sep="\n")
sys.exit(0 if all(report.verified for report in reports) else 1)
