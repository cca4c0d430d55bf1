"""Seeded small changes to real certificates, on which the two checkers must agree."""

import json
import re
import shutil
import subprocess
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

from prover import checker
from prover.lean.verified import compiled_checker

ODD_WORDS = [b"0", b"-0", b"01", b"+1", b"1_0", b"1.0", b"1e0", b"d", b"c", b"true", b"null", b"NaN", b"[]", b"9" * 19]
ODD_BYTES = b' \t\r\n\x0b\x00,:-0"\\[]{}d\xff'
ODD_VALUES = [0, 1, -1, 2, 10**20, 1.0, True, None, "", "cut", "symmetry", [], [0], [1, 1], [[0, 0]], {}]
OPTIONAL_KEYS = ["weights", "times", "divisor", "square", "vertices", "colours", "min", "max", "helpers", "solutions"]
OPTIONAL_KEYS += ["up_to", "classes", "parts", "hole", "shape", "record", "pieces", "is_not"]


def change_a_number(data, chance):
    numbers = list(re.finditer(rb"-?\d+", data))
    if not numbers:
        return data
    found, other = chance.choice(numbers), chance.choice(numbers)
    old = int(found[0])
    nearby = [b"%d" % each for each in (old + 1, old - 1, old + 2, -old, 0, 1)]
    new = chance.choice([*nearby, other[0], other[0], chance.choice(ODD_WORDS)])
    return data[: found.start()] + new + data[found.end() :]


def rearrange(items, chance):
    """Drop one, repeat one, move one or swap two."""
    if items:
        i, j = chance.randrange(len(items)), chance.randrange(len(items))
        match chance.randrange(4):
            case 0:
                del items[i]
            case 1:
                items.insert(chance.choice([i, j]), items[i])
            case 2:
                items.insert(j, items.pop(i))
            case 3:
                items[i], items[j] = items[j], items[i]
    return items


def change_the_lines(data, chance):
    return b"".join(rearrange(data.splitlines(keepends=True), chance))


def change_a_byte(data, chance):
    place = chance.randrange(len(data) + 1)
    return data[:place] + chance.choice([b"", bytes([chance.choice(ODD_BYTES)])]) + data[place + chance.randrange(2) :]


def containers_in(value):
    if isinstance(value, list | dict):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from containers_in(part)


def change_the_structure(data, chance):
    """Of one line's words, or of its JSON if it is JSON."""
    lines = [data] if data.startswith(b"{") and not data.startswith(b'{"rule"') else data.splitlines() or [b""]
    place = chance.randrange(len(lines))
    try:
        value = json.loads(lines[place])
        part = chance.choice(list(containers_in(value)))
    except (ValueError, IndexError):
        lines[place] = b" ".join(rearrange(lines[place].split(), chance))
        return b"\n".join(lines) + b"\n"
    odd = chance.choice(ODD_VALUES)
    if isinstance(part, list):
        part[:] = rearrange(part, chance) if chance.random() < 0.8 else [*part[1:], odd]
    elif part and chance.random() < 0.4:
        del part[chance.choice(list(part))]
    else:
        part[chance.choice([*part, chance.choice(OPTIONAL_KEYS)])] = odd
    lines[place] = json.dumps(value).encode()
    return b"\n".join(lines) + b"\n"


CHANGES = [change_a_number] * 4 + [change_the_structure] * 3 + [change_the_lines, change_a_byte]
SHARES = {"reasons.jsonl": 5, "problem.json": 3, "formula.cnf": 2, "proof.lrat": 2}


@contextmanager
def verified_checker():
    """A function from a folder to what the verified checker says of it. One process serves for them all."""
    with subprocess.Popen([compiled_checker()], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def ask(folder):
            process.stdin.write(bytes(Path(folder).absolute()) + b"\n")
            process.stdin.flush()
            said = process.stdout.readline().decode().strip()
            assert said.startswith(("verified", "rejected: ")), f"the checker died on {folder}"
            return said

        yield ask


def compare_on_mutants(original, folder, number, seed):
    """So many distinct mutants of a certificate are made in the folder. Returns how many get each verdict.

    If the checkers differ, the mutant is left there.
    """
    shutil.copytree(original, folder)
    files = {path: path.read_bytes() for path in sorted(folder.rglob("*.*"))}
    shares = [SHARES.get(path.name, 1) for path in files]
    chance, verdicts, seen = Random(seed), Counter(), set()
    with verified_checker() as ask:
        while len(seen) < number:
            changed = {}
            for path in chance.choices(list(files), shares, k=chance.choice([1, 1, 1, 2, 3])):
                changed[path] = chance.choice(CHANGES)(changed.get(path, files[path]), chance)
            changed = {path: data for path, data in sorted(changed.items()) if data != files[path]}
            if not changed or (key := hash(tuple(changed.items()))) in seen:
                continue
            seen.add(key)
            for path, data in changed.items():
                path.write_bytes(data)
            ours, theirs = checker.check(folder), ask(folder)
            assert ours.verified == (theirs == "verified"), f"{folder}: Python {ours.reason}, and Lean {theirs}"
            verdicts[ours.verified] += 1
            for path in changed:
                path.write_bytes(files[path])
    return verdicts
