import Checker.Reading.ClaimFile
import Checker.Reading.FamilyFile

/-! # What a certificate says -/

namespace Prover

inductive Stated
  | ofAProblem (file : ProblemFile) (claim : ClaimFile)
  | ofAFamily (family : Family) (formula : Formula) (evidence : FormulaEvidence)

def Stated.Holds : Stated → Prop
  | ofAProblem file claim => claim.claim.Holds file.problem
  | ofAFamily family formula _ => formula.Holds family

/-- Of all the reading, only this has to be trusted. -/
def statementIn (files : Files) : Read Stated := do
  let problem ← blaming "problem.json" (readJson (← files.open "problem.json"))
  let claim ← blaming "claim.json" (readJson (← files.open "claim.json"))
  if problem.has "strands" then
    let (family, colours) ← blaming "problem.json" (readFamily problem)
    blaming "claim.json" do
      return .ofAFamily family (← readClaimedFormula colours claim) (← readEvidence family.strands.length claim)
  else
    let file ← blaming "problem.json" (readProblem problem)
    return .ofAProblem file (← blaming "claim.json" (readClaim file claim))

end Prover
