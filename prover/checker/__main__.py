"""Check certificates from the command line. Status 0 means that every one was verified."""

import argparse
import sys
from pathlib import Path

from .certificate import certificates_in, check

parser = argparse.ArgumentParser(prog="checker", description=__doc__)
parser.add_argument("certificate", type=Path, help="a certificate's folder, or a folder of them")
reports = [check(folder) for folder in certificates_in(parser.parse_args().certificate)]
print(*reports, sep="\n")
sys.exit(0 if all(report.verified for report in reports) else 1)
