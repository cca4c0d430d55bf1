"""The ways to prove that a certificate's claim holds. Each gives source for the theorem `established`.

All take `problem` and `claim` as defined, and all run the verified checker: in the kernel, or as compiled code.
"""

from collections.abc import Sequence

from ..checker.claim import SweepTask
from ..checker.lemmas import Lemma, problems_to_refute
from ..checker.problem import Count, Problem
from .certified import Certified, json_in
from .evidence import refutation
from .limits import Budget, entries, within_the_kernels_reach
from .pieces import CheckedList, Item
from .statements.forest import spanning_forest
from .syntax import Fragment, evaluated, inline, integer, raw_list, statements, table, text_literal, wrapped

WITNESS_WORK = 50
"""For each vertex of a listed solution, and each entry in the problem's lists."""
WORK_AT_ONCE = 500_000
ONE_AT_A_TIME = """\
-- One part at a time, so that the memory needed does not grow with the number of cores.
set_option Elab.async false

"""


def proof_of(certified: Certified, native: bool) -> Fragment:
    if certified.claim.sweep is not None:
        return _by_a_sweep(certified, certified.claim.sweep, native)
    if native:
        return _compiled(certified)
    budget = Budget()
    text, modules = _in_the_kernel(certified, budget)
    return Fragment(text if budget.spent <= WORK_AT_ONCE else ONE_AT_A_TIME + text, modules)


def files_of(certified: Certified) -> str:
    texts = (f"\n  ({text_literal(name)}, String.toUTF8 {text_literal(text)})" for name, text in certified.files())
    return f"def files : Files := [{','.join(texts)}]\n"


def _compiled(certified: Certified) -> Fragment:
    proof = "theorem established : claim.Holds problem := supports_sound (files := files) (by native_decide)\n"
    return Fragment(files_of(certified) + proof, ("Checker.Refutations",))


def _by_a_sweep(certified: Certified, task: SweepTask, native: bool) -> Fragment:
    if not native:
        with within_the_kernels_reach() as sweeps:
            sweeps.sweep(task)
    witnesses = wrapped(_witness(certified, solution) for solution in certified.solutions)
    text = f"""\
def order : List Nat := {wrapped(task.order)}
def witnesses : List Witness := {witnesses}

theorem established : claim.Holds problem :=
  holdsByASweep_sound (order := order) (witnesses := witnesses) {evaluated(native)}
"""
    return Fragment(text, ("Checker.Sweep.Plan",))


def _in_the_kernel(certified: Certified, budget: Budget) -> Fragment:
    left = certified.claim.to_refute
    if certified.verdict == "impossible" and left is not None and not certified.lemmas:
        text, modules = _refuted(certified, left, "problem", "[]", budget)
        proof = "theorem established : claim.Holds problem := fun ⟨x, solution⟩ => nomatch refuted x solution\n"
        return Fragment(text + proof, modules)

    work = WITNESS_WORK * (certified.problem.vertices + entries(certified.problem) // 3) + 1
    budget.spend(work * len(certified.solutions) * (3 if "classes" in certified.stated else 1))
    items = [Item(_witness(certified, solution), work) for solution in certified.solutions]
    witnesses = CheckedList("witnesses", "Witness", items, "isSolution (.of problem)")
    text = witnesses.definitions() + witnesses.theorems()
    holds = (
        "theorem established : claim.Holds problem :=\n  claim_holds claim witnesses _ witnesses_ok (by decide +kernel)"
    )
    if left is None:
        return Fragment(f"{text}\n{holds} nofun\n", ("Checker.Claims",))

    text += "\nnoncomputable def rest : Problem := (residue problem claim).getD problem\n"
    stronger, rest_is_refuted, lemmas = "rest", "refuted", Fragment("")
    if certified.lemmas:
        lemmas, off = _lemmas(certified, budget), certified.problem.colours
        stronger = f"withLemmas problem rest {off} lemmas"
        rest_is_refuted = "refuted_by_lemmas (same ▸ found) (by decide +kernel) lemmas_hold refuted"
    refuted = _refuted(certified, left, stronger, "(excusedBy problem (witnesses.map (·.colours)) claim)", budget)
    text += f"""{lemmas.text}{refuted.text}
{holds} fun other found =>
    have same : rest = other := congrArg (·.getD problem) found
    same ▸ ({rest_is_refuted} : Refuted rest _)
"""
    return Fragment(text, ("Checker.Claims", *refuted.modules, *lemmas.modules))


def _refuted(certified: Certified, left: Problem, term: str, excused: str, budget: Budget) -> Fragment:
    """The theorem `refuted`, by the certificate's own refutation. `term` is the problem that is left, in Lean."""
    if not certified.parts:
        return _refuted_by([refutation(certified.folder, left, certified.claim.excused, (), budget)], term, excused)
    parts = {folder: json_in(folder / "part.json") for folder in certified.parts}
    scopes = [refutation(folder, left, part.get("solutions"), part["cube"], budget) for folder, part in parts.items()]
    return _refuted_by(scopes, term, excused)


def _refuted_by(parts: Sequence[Fragment], term: str, excused: str) -> Fragment:
    names = [f"Part{number}" for number in range(1, len(parts) + 1)]
    text = f"noncomputable def left : Problem := {term}\nnoncomputable def tables : Tables left := .of left\n"
    text += "".join(f"\nnamespace {name}\n{part.text}end {name}\n" for name, part in zip(names, parts, strict=True))
    text += f"""
theorem refuted : Refuted left {excused} :=
  refuted_in_parts (scopes := {inline(f"{name}.scope" for name in names)})
    ({_for_each([f"{name}.empty" for name in names])}) (by decide +kernel)
"""
    return Fragment(text, ("Checker.Parts", *(module for part in parts for module in part.modules)))


def _lemmas(certified: Certified, budget: Budget) -> Fragment:
    """The list `lemmas`, and the theorem `lemmas_hold`."""
    lemmas, denials = certified.claim.lemmas, f"denials problem {certified.problem.colours} lemmas"
    text, modules = f"noncomputable def lemmas : List Lemma := {wrapped(map(_lemma, lemmas))}\n", ["Checker.Lemmas"]
    denied = zip(certified.lemmas, problems_to_refute(lemmas, certified.problem), strict=True)
    for number, (folder, problem) in enumerate(denied):
        proof = _refuted_by([refutation(folder, problem, None, (), budget)], f"({denials}).getD {number} problem", "[]")
        text += f"\nnamespace Lemma{number}\n{proof.text}end Lemma{number}\n"
        modules += proof.modules
    proofs = _for_each([f"Lemma{number}.refuted" for number in range(len(lemmas))])
    listed = inline(f"Lemma{number}.left" for number in range(len(lemmas)))
    text += f"\ntheorem lemmas_hold : ∀ D ∈ {denials}, Refuted D [] :=\n  show ∀ D ∈ {listed}, _ from {proofs}\n\n"
    return Fragment(text, tuple(modules))


def _lemma(lemma: Lemma) -> str:
    def thresholds(counts: Sequence[Count]) -> str:
        return inline(f"⟨{inline(statements(count.statements))}, {integer(count.least)}⟩" for count in counts)

    return f"⟨{thresholds(lemma.flags)}, {thresholds(lemma.counts)}⟩"


def _for_each(proofs: Sequence[str]) -> str:
    """That all the members of a list have some property, from a proof for each."""
    return "".join(f"List.forall_mem_cons.2 <| .intro {proof} <| " for proof in proofs) + "List.forall_mem_nil _"


def _witness(certified: Certified, colouring: list[int]) -> str:
    ranks = spanning_forest(certified.as_modelled, colouring).depths
    return f"Witness.mk {raw_list(colouring)} {table(ranks)}"
