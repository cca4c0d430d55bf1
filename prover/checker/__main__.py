"""Check certificates from the command line. Status 0 means that every one was verified, and 1 that some was not."""

import argparse
import sys
from pathlib import Path

from .certificate import OneCore, certificates_in, check
from .memory import DEFAULT_LIMIT, TooWide

parser = argparse.ArgumentParser(prog="checker", description=__doc__)
parser.add_argument("certificate", type=Path, help="a certificate's folder, or a folder of them")
parser.add_argument("--memory-limit", type=int, default=DEFAULT_LIMIT, metavar="MB", help="for the tables of a sweep")
arguments = parser.parse_args()
limit, lack = arguments.memory_limit, "memory ran out"
try:
    reports = [check(folder, cores=OneCore(limit)) for folder in certificates_in(arguments.certificate)]
except TooWide:
    reports, lack = [], f"a sweep needs more than its limit of {limit:,} MB, which --memory-limit raises"
except MemoryError:
    reports = []  # the message has to wait until the traceback has let go of what was read
if not reports:
    parser.exit(3, f"error: {lack}, so nothing is verified or rejected\n")
print(*reports, sep="\n")
sys.exit(0 if all(report.verified for report in reports) else 1)
