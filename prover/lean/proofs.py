"""The two ways to prove that a certificate's claim holds. Each gives source for the theorem `established`.

Both take `problem` and `claim` as defined, and both run the verified checker: in the kernel, or as compiled code.
"""

from collections.abc import Collection

from .certified import Certified, json_in
from .evidence import refutation
from .limits import Budget, entries
from .pieces import CheckedList, Item
from .statements.forest import spanning_forest
from .syntax import checker, inline, raw, table, text_literal

WITNESS_WORK = 50
"""For each vertex of a listed solution, and each entry in the problem's lists."""


def in_the_kernel(certified: Certified, defined: Collection[str]) -> tuple[str, str]:
    """The modules of the checker that it needs, but for those that are already `defined`, and then the proof."""
    budget, left = Budget(), certified.claim.to_refute
    work = WITNESS_WORK * (certified.problem.vertices + entries(certified.problem) // 3) + 1
    budget.spend(work * len(certified.solutions) * (3 if "classes" in certified.stated else 1))
    witnesses = CheckedList("witnesses", "Witness", [Item(_witness(certified, x), work) for x in certified.solutions])
    text = witnesses.definitions() + witnesses.theorems("isSolution (.of problem)")
    holds = (
        "theorem established : claim.Holds problem :=\n  claim_holds claim witnesses _ witnesses_ok (by decide +kernel)"
    )
    if left is None:
        return checker("Checker.Claims", without=defined), f"{text}\n{holds} nofun\n"
    text += """
noncomputable def left : Problem := (residue problem claim).getD problem
noncomputable def tables : Tables left := .of left
"""
    names = [f"Part{number}" for number in range(1, max(len(certified.parts), 1) + 1)]
    for name, folder in zip(names, certified.parts or [certified.folder], strict=True):
        part = json_in(folder / "part.json") if certified.parts else {}
        excused = part.get("solutions") if certified.parts else certified.claim.excused
        text += f"\nnamespace {name}\n{refutation(folder, left, excused, part.get('cube', ()), budget)}end {name}\n"
    each_is_empty = "".join(f"List.forall_mem_cons.2 <| .intro {name}.empty <| " for name in names)
    return (
        checker("Checker.Parts", "Checker.KernelReplay", without=defined),
        f"""{text}
theorem refuted : Refuted left (excusedBy problem (witnesses.map (·.colours)) claim) :=
  refuted_in_parts (scopes := {inline(f"{name}.scope" for name in names)})
    ({each_is_empty}List.forall_mem_nil _) (by decide +kernel)

{holds} fun other found =>
    have same : left = other := congrArg (·.getD problem) found
    same ▸ refuted
""",
    )


def _witness(certified: Certified, colouring: list[int]) -> str:
    ranks = spanning_forest(certified.as_modelled, colouring).depths
    return f"Witness.mk {inline(map(raw, colouring))} {table(ranks)}"


def compiled(defined: Collection[str]) -> tuple[str, str]:
    """It takes the certificate's `files` as defined too."""
    proof = "theorem established : claim.Holds problem := supports_sound (files := files) (by native_decide)\n"
    return checker("Checker.Certificate", without=defined), proof


def files_of(certified: Certified) -> str:
    texts = (f"\n  ({text_literal(name)}, String.toUTF8 {text_literal(text)})" for name, text in certified.files())
    return f"def files : Files := [{','.join(texts)}]\n"
