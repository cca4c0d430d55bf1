import Checker.Refutations
import Checker.Sweep.Plan
import Checker.Reading.Stated

/-! # The checker, and its theorem -/

namespace Prover

def Stated.establish (files : Files) : (stated : Stated) → Read (PLift stated.Holds)
  | .ofAProblem file listed => match listed.sweep with
    | none => Prover.establish file.problem listed.claim file.colours listed files
    | some order => do
      let witnesses ← blaming "claim.json" (checkSolutions (.of file.problem) listed.solutions)
      if shown : holdsByASweep .compiled file.problem order witnesses listed.claim then
        return ⟨holdsByASweep_sound shown⟩
      else throw "claim.json: the listed solutions and the sweep do not show what is claimed"
  | .ofAFamily family formula evidence =>
    if follows : formulaFollows .compiled family formula evidence then pure ⟨formulaFollows_sound follows⟩
    else throw "claim.json: the evidence does not show that the formula holds"

def check (files : Files) : Read Unit := do discard ((← statementIn files).establish files)

/-- If the checker accepts a certificate, then its claim holds of its problem, or of every problem of its family. -/
theorem check_sound {files : Files} (accepted : (check files).isOk = true) :
    ∃ stated, statementIn files = .ok stated ∧ stated.Holds := by
  unfold check at accepted
  match read : statementIn files with
  | .error _ => rw [read] at accepted; cases accepted
  | .ok stated =>
    match result : stated.establish files with
    | .ok proof => exact ⟨stated, rfl, proof.down⟩
    | .error _ =>
      simp [read, result, bind, Except.bind, discard, Functor.mapConst, Except.map, Except.isOk, Except.toBool]
        at accepted

end Prover
