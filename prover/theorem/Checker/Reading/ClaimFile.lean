import Checker.Reading.ProblemFile

/-! # Reading claim.json -/

namespace Prover

structure ClaimFile where
  claim : Claim
  solutions : List (List Nat)
  version : Nat
  /-- How many parts the refutation has, if it is not in one piece. -/
  parts : Option Nat

def readBoard (file : ProblemFile) (json : Json) : Read Board := do
  let upTo ← (json.get "up_to" (.list [.text "symmetry"])).each Json.asText
  require ([["symmetry"], ["renaming"], ["symmetry", "renaming"]].contains upTo) "up_to is symmetry, renaming or both"
  require (file.shape.isSome || !upTo.contains "symmetry") "only a problem with a shape has rotations and reflections"
  let (rows, columns) := file.shape.getD (1, file.places)
  return ⟨rows, columns, file.objects, upTo.contains "symmetry", upTo.contains "renaming", file.holes,
    file.leftRight, file.diagonal⟩

def readGoal (file : ProblemFile) (json : Json) : Read (Int × List Statement) := do
  if json.has "colours" then
    let colours := sortedSet (← json.eachIn "colours" (·.asIndex file.colours))
    return (0, (List.range file.problem.visible).flatMap fun v => colours.map (⟨v, ·, true, 1⟩))
  file.objective.getDM (throw "the claim names no colours, and the problem has no objective")

/-- If the problem says what its colours show as, then only what is seen counts: no helper, and no hole. -/
def chromaticClaim (file : ProblemFile) : Nat → Nat → Claim :=
  match file.values with
  | none => .chromatic file.problem.domains.length (List.range' 1 file.colours)
  | some values =>
    let shown := (values.filter (some · != file.hole)).eraseDups
    let place (value : Int) := if some value == file.hole then 0 else shown.countP (· ≤ value)
    .chromatic file.problem.visible (values.map place)

def readClaim (file : ProblemFile) (json : Json) : Read ClaimFile := do
  let version ← readFormat json
  require (version ≥ 2 || !(json.has "up_to" || json.has "parts")) "format 1 has no up_to and no parts"
  let solutions ← json.eachIn "solutions" (·.each (·.asIndex file.colours))
  let requireKeys (required optional : List String) :=
    json.requireKeys (["format", "claim", "solutions"] ++ required) (["record", "parts"] ++ optional)
  let bounds : Read (Int × Int) := do
    let (lower, upper) := (← (json.get "lower").asInteger, ← (json.get "upper").asInteger)
    require (solutions.length == 1) "the claim lists exactly one solution"
    require (lower ≤ upper) "the bounds are not in order"
    return (lower, upper)
  let claim : Claim ← match ← (json.get "claim").asText with
    | "possible" => do
      requireKeys [] []
      require (!solutions.isEmpty && !json.has "parts") "a claim of possible lists a solution, and has no parts"
      pure (.possible solutions.length)
    | "impossible" => do requireKeys [] []; pure .impossible
    | "unique" => do requireKeys [] []; pure (.count 1)
    | "count" => do
      requireKeys ["count"] ["classes", "up_to"]
      let number ← (json.get "count").asIndex (solutions.length + 1)
      match json.get? "classes" with
      | none => pure (.count number)
      | some classes => pure (.classes number (← classes.asIndex (number + 1)) (← readBoard file json).images)
    | kind@"minimum" | kind@"maximum" => do
      requireKeys ["lower", "upper"] ["colours"]
      let ((constant, terms), (lower, upper)) := (← readGoal file json, ← bounds)
      pure ((if kind == "minimum" then Claim.minimum else .maximum) constant terms lower upper)
    | "chromatic" => do
      requireKeys ["lower", "upper"] []
      let (lower, upper) ← bounds
      require (0 ≤ lower) "the bounds are not in order"
      pure (chromaticClaim file lower.toNat upper.toNat)
    | kind => throw s!"unknown claim {kind.quote}"
  return ⟨claim, solutions, version, ← (json.get? "parts").mapM Json.asPositive⟩

/-- The files of a certificate, by their paths within its folder. -/
abbrev Files := List (String × ByteArray)

def Files.open (files : Files) (name : String) : Read ByteArray :=
  (files.lookup name).getDM (throw s!"cannot read {name}")

/-- The problem and the claim that a certificate is about. Of all the reading, only this has to be trusted. -/
def statementIn (files : Files) : Read (ProblemFile × ClaimFile) := do
  let problem ← blaming "problem.json" (readJson (← files.open "problem.json") >>= readProblem)
  return (problem, ← blaming "claim.json" (readJson (← files.open "claim.json") >>= readClaim problem))

end Prover
