"""The compiled code against its Python twins, under the address and undefined-behaviour sanitisers."""

import os
import subprocess
import sys
import sysconfig

import pytest

from paths import ROOT


@pytest.mark.sanitisers
@pytest.mark.parametrize(
    ("module", "comparison", "cases"),
    [("sweep", "sweeps.py", 600), ("proofs", "proofs.py", 150), ("walk", "walks.py", 2000)],
)
def test_under_the_address_and_undefined_behaviour_sanitisers(module, comparison, cases):
    flags = ["-std=c++14", "-O1", "-g", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-D_GLIBCXX_ASSERTIONS"]
    flags += ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-isystem", sysconfig.get_path("include")]
    subprocess.run(["g++", *flags, ROOT / "prover" / "native" / f"{module}.cpp", "-o", "built.so"], check=True)
    libraries = [
        subprocess.check_output(["g++", f"-print-file-name={name}.so"], text=True).strip()
        for name in ("libasan", "libstdc++")
    ]
    settings = {
        "LD_PRELOAD": " ".join(libraries),
        "ASAN_OPTIONS": "detect_leaks=0",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    command = [sys.executable, ROOT / "tests" / "support" / comparison, os.path.abspath("built.so"), str(cases)]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "they agree\n"), done.stderr[-3000:]
