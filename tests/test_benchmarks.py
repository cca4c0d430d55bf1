"""The benchmarks are run by hand, so this is what keeps them in step with prover."""

import pkgutil
from importlib import import_module

import benchmarks


def test_every_benchmark_can_be_imported_and_one_can_be_measured():
    modules = [import_module(f"benchmarks.{each.name}") for each in pkgutil.iter_modules(benchmarks.__path__)]
    (measure,) = [each for each in modules if each.__name__ == "benchmarks.measure"]
    (answer,), cost = measure.run_prover("count", "grid:4,3")
    assert answer["count"] == 12 and cost.cpu_seconds > 0
