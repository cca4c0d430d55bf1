"""Random walks in the compiled local search, which must find only solutions: python walks.py MODULE CASES"""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from random import Random


def walk_at_random(compiled, random):
    sizes = [random.randint(1, 4) for _ in range(random.randint(1, 12))]
    walk, rows, largest = compiled.start(tuple(sizes), random.randrange(100)), [], random.choice([1, 5, 2**54])
    for _ in range(random.randint(1, 8)):
        options = random.sample(range(sum(sizes)), random.randint(0, sum(sizes)))
        coefficients = {option: random.randint(1, largest) * random.choice([1, -1]) for option in options}
        least = random.choice([-(2**60), -largest, 0])
        rows.append((least, random.choice([2**60, largest, 0]), coefficients))
        compiled.add_row(walk, *rows[-1][:2], tuple(coefficients), tuple(coefficients.values()))
    if random.random() < 0.5:
        compiled.descend_from(walk, rows[-1][1])
    for _ in range(3):
        if (found := compiled.run(walk, 5_000)) is not None:
            assert all(sum(sizes[:v]) <= option < sum(sizes[: v + 1]) for v, option in enumerate(found))
            assert all(least <= sum(own.get(option, 0) for option in found) <= most for least, most, own in rows)
        compiled.take(walk, (random.randrange(sum(sizes)),))


if __name__ == "__main__":
    module = module_from_spec(spec_from_file_location("_walk", sys.argv[1]))
    for seed in range(int(sys.argv[2])):
        walk_at_random(module, Random(seed))
    print("they agree")
