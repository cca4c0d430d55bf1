import Checker.Lemmas
import Checker.Reading.ProblemFile

/-! # Reading claim.json -/

namespace Prover

structure ClaimFile where
  claim : Claim
  solutions : List (List Nat)
  version : Nat
  /-- How many parts the refutation has, if it is not in one piece. -/
  parts : Option Nat
  lemmas : List Lemma
  /-- The order of a sweep, if that takes the place of a refutation. -/
  sweep : Option (List Nat)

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

/-- If it is text, it is written plainly. -/
def readNumber (json : Json) : Read Nat := do
  let .ofNat number ← json.asLongInteger | throw "the count is negative"
  if let .text digits := json then require (digits == toString number) "the count is not written plainly"
  return number

/-- The flags of each are the next vertices. Once there is one, there are two more colours. -/
def readLemmas (file : ProblemFile) (json : Json) : Read (List Lemma) := do
  let own := file.problem.domains.length
  let threshold (vertices : Nat) (entry : Json) : Read Threshold := do
    entry.requireKeys ["min"] ["is", "is_not", "weights"]
    return ⟨← readStatements vertices (file.colours + if vertices > own then 2 else 0) entry,
      ← (entry.get "min").asInteger⟩
  let mut vertices := own
  let mut lemmas := #[]
  for entry in ← json.eachIn "lemmas" pure do
    entry.requireKeys ["counts"] ["flags"]
    let flags ← (← entry.eachIn "flags" pure).mapIdxM fun number => threshold (vertices + number)
    vertices := vertices + flags.length
    lemmas := lemmas.push ⟨flags, ← entry.eachIn "counts" (threshold vertices)⟩
  require (!json.has "lemmas" || !lemmas.isEmpty) "the list of lemmas is empty"
  return lemmas.toList

def readClaim (file : ProblemFile) (json : Json) : Read ClaimFile := do
  let version ← readFormat json
  require (version ≥ 2 || !(json.has "up_to" || json.has "parts")) "format 1 has no up_to and no parts"
  require (version ≥ 3 || !(json.has "sweep" || json.has "lemmas")) "only format 3 has sweeps and lemmas"
  require (!json.has "sweep" || !(json.has "parts" || json.has "lemmas")) "a sweep has no parts and no lemmas"
  let solutions ← json.eachIn "solutions" (·.each (·.asIndex file.colours))
  let requireKeys (required optional : List String) :=
    json.requireKeys (["format", "claim", "solutions"] ++ required) (["record", "parts", "sweep", "lemmas"] ++ optional)
  let bounds : Read (Int × Int) := do
    let (lower, upper) := (← (json.get "lower").asInteger, ← (json.get "upper").asInteger)
    require (solutions.length == 1) "the claim lists exactly one solution"
    require (lower ≤ upper) "the bounds are not in order"
    return (lower, upper)
  let claim : Claim ← match ← (json.get "claim").asText with
    | "possible" => do
      json.requireKeys ["format", "claim", "solutions"] ["record"]
      require (!solutions.isEmpty) "a claim of possible lists no solution"
      pure (.possible solutions.length)
    | "impossible" => do requireKeys [] []; pure .impossible
    | "unique" => do
      requireKeys [] []
      require (solutions.length == 1) "the claim lists exactly one solution"
      pure (.count 1)
    | "count" => do
      let isUnlisted := json.has "sweep" && solutions.isEmpty && !json.has "classes"
      requireKeys ["count"] (if isUnlisted then [] else ["classes", "up_to"])
      let number ← if isUnlisted then readNumber (json.get "count")
        else (json.get "count").asIndex (solutions.length + 1)
      match json.get? "classes" with
      | none => pure (.count number)
      | some classes =>
        require file.integers.isEmpty "a problem with integers has no classes"
        pure (.classes number (← classes.asIndex (number + 1)) (← readBoard file json).images)
    | kind@"minimum" | kind@"maximum" => do
      requireKeys ["lower", "upper"] ["colours"]
      let ((constant, terms), (lower, upper)) := (← readGoal file json, ← bounds)
      pure ((if kind == "minimum" then Claim.minimum else .maximum) constant terms lower upper)
    | "chromatic" => do
      requireKeys ["lower", "upper"] []
      let (lower, upper) ← bounds
      require (0 ≤ lower) "the bounds are not in order"
      require file.integers.isEmpty "a problem with integers has no chromatic number"
      pure (chromaticClaim file lower.toNat upper.toNat)
    | kind => throw s!"unknown claim {kind.quote}"
  return ⟨claim, solutions, version, ← (json.get? "parts").mapM Json.asPositive, ← readLemmas file json,
    ← (json.get? "sweep").mapM (·.each (·.asIndex file.problem.domains.length))⟩

/-- The files of a certificate, by their paths within its folder. -/
abbrev Files := List (String × ByteArray)

def Files.open (files : Files) (name : String) : Read ByteArray :=
  (files.lookup name).getDM (throw s!"cannot read {name}")

end Prover
