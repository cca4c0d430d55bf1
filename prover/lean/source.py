"""The whole text of a Lean file: definitions first, then the checker and the certificate, and the theorem last."""

import re
from textwrap import fill
from typing import NamedTuple

from ..errors import InputError
from .certified import Certified
from .limits import MAX_BYTES, MAX_COMPILED_ENTRIES, MAX_NATIVE_BYTES, BeyondLimits, check_limit, entries
from .proofs import files_of, proof_of
from .statements import statement_of
from .statements.interface import TheoremStatement
from .syntax import WIDTH, checker, checkers_definitions

NATIVE_NOTE = (
    "\nThe proof runs compiled code, so it rests on an axiom that `native_decide` adds, and on Lean's compiler."
)


class Source(NamedTuple):
    words: str
    """The theorem in English."""
    text: str
    is_native: bool


def source(certified: Certified, native: bool) -> Source:
    """A file that proves what the certificate claims."""
    if native and entries(certified.problem) > MAX_COMPILED_ENTRIES:
        return _of_the_files(certified)
    try:
        statement = statement_of(certified)
    except BeyondLimits:
        if not native:
            raise
        return _of_the_files(certified)
    evaluation = statement.by_evaluation(certified)
    proof = evaluation or _by_the_checker(statement, certified, native)
    words, proposition = statement.words(certified), statement.proposition(certified)
    return whole(certified.verdict, words, proposition, statement.definitions(), proof, native and not evaluation)


def _by_the_checker(statement: TheoremStatement, certified: Certified, native: bool) -> str:
    bridge = statement.bridge(certified)
    proof = proof_of(certified, native)
    return f"""\
{bridge.before}
{checker(*proof.modules, *bridge.needed, without=bridge.defined)}
/-! ## The certificate -/

{bridge.after}
{proof.text}
theorem shown : {statement.proposition(certified)} :=
  {bridge.proof}
"""


def _of_the_files(certified: Certified) -> Source:
    """For a problem that is too large to write out in Lean. The theorem is about what the checker reads."""
    proposition = "∃ stated, Prover.statementIn Prover.files = .ok stated ∧ stated.Holds"
    proof = f"""\
{checker("Checker.Certificate")}
{files_of(certified)}
theorem shown : {proposition} := check_sound (by native_decide)
"""
    words = "the claim in claim.json holds of the problem in problem.json, as `Prover.statementIn` reads them"
    return whole(certified.verdict, words, proposition, "\n".join(checkers_definitions()), proof, native=True)


def whole(name: str, words: str, proposition: str, definitions: str, proof: str, native: bool) -> Source:
    """`proof` ends with the theorem `shown`, which is then given this name."""
    imports = "import Std.Data.HashSet\n" if native else ""
    if not native:  # the kernel has no use for compiled code, and compiling a long list takes minutes
        definitions = re.sub("^def (problem|claim) ", r"noncomputable def \1 ", definitions, flags=re.MULTILINE)
        proof = "noncomputable section\n" + re.sub("^def ", "noncomputable def ", proof, flags=re.MULTILINE) + "end\n"
    text = f"""\
/-
{fill(f"Theorem: {words}.", WIDTH)}

  {proposition}

The definitions below are all that it depends on. The namespace `Prover` is proof, which Lean checks and you need not
read. The theorem itself is at the end. To check it, run `lean` on this file.{NATIVE_NOTE * native}
-/
{imports}set_option autoImplicit false
set_option maxRecDepth 1000000
set_option maxHeartbeats 0

{definitions}
namespace Prover
set_option linter.all false

{proof.lstrip()}
end Prover

theorem {name} : {proposition} :=
  Prover.shown

#print axioms {name}
"""
    if not native:
        check_limit(MAX_BYTES, len(text), "the file would take {} bytes")
    elif len(text) > MAX_NATIVE_BYTES:
        raise InputError(
            f"a Lean file may take {MAX_NATIVE_BYTES:,} bytes; `prover check --verified` has no such limit"
        )
    return Source(words, text, native)
