import Checker.Sweep.Formulas
import Checker.Reading.ProblemFile

/-! # Reading the two files of a family -/

namespace Prover

def readModerate (json : Json) : Read Int := do
  require ((← json.asInteger).natAbs ≤ 10 ^ 18) "a number is too large"
  json.asInteger

def readPortion (vertices colours : Nat) (json : Json) : Read Portion := do
  json.requireKeys [] ["is", "is_not", "min", "max", "weights", "open"]
  require (json.get "open" (.bool true) matches .bool true) "a count's `open` is true, or is left out"
  let .ofNat least ← (json.get "min" (.integer 0)).asInteger | throw "a count's min is negative"
  return ⟨← readStatements vertices colours json, least, ← (json.get? "max").mapM Json.asInteger, json.has "open"⟩

def readColumn (colours : Nat) (json : Json) : Read Column := do
  json.requireKeys ["domains"]
    ["helpers", "counts", "continued", "connected", "inherited", "edges", "passed_on", "objective"]
  let domains ← json.eachIn "domains" (sortedSet <$> ·.each (·.asIndex colours))
  let (own, inherited) := (domains.length, ← (json.get "inherited" (.integer 0)).asIndex 1000001)
  require (own > 0) "a column has no vertex"
  let edges := (← json.eachIn "edges" (readChoice (own + inherited) (own + inherited))).map
    fun (u, v) => (min u v, max u v)
  require (edges.all fun (u, v) => u < v && u < own) "an edge is a loop, or joins two inherited vertices"
  let passedOn ← json.eachIn "passed_on" (·.asIndex (own + inherited))
  require ((sortedSet passedOn).length == passedOn.length) "a vertex is passed on twice"
  let counts ← json.eachIn "counts" (readPortion own colours)
  let objective ← json.eachIn "objective" (readTerm own colours)
  require (objective.all (·.2.2.natAbs ≤ 10 ^ 18)) "a weight is too large"
  return { domains, inherited, edges, passedOn, counts, objective
           helpers := ← json.eachIn "helpers" (·.asIndex own)
           continued := ← (json.get "continued" (.integer 0)).asIndex (counts.length + 1)
           connected := sortedSet (← json.eachIn "connected" (·.asIndex colours)) }

/-- Each column must take just what the one before it hands on. Nothing passes into the first, or out of the last. -/
def requireWhole (columns : List Column) : Read Unit := do
  let some first := columns.head? | throw "a strip has no column"
  let bounds (counts : List Portion) := counts.map fun p => (p.least, p.most)
  let size (c : Column) := 1 + (c.domains.map (1 + ·.length)).sum + (c.counts.map (1 + ·.statements.length)).sum +
    3 * c.edges.length + 4 * c.objective.length
  require ((columns.map size).sum ≤ 10000000) "a strip is too large"
  let taken := columns.map fun c => (bounds (c.counts.take c.continued), c.inherited, c.connected)
  let handedOn := columns.map fun c => (bounds (c.counts.filter (·.staysOpen)), c.passedOn.length, c.connected)
  require (taken ++ [([], 0, first.connected)] == ([], 0, first.connected) :: handedOn)
    "the columns do not fit together"

def readFamily (json : Json) : Read (Family × Nat) := do
  json.requireKeys ["format", "first", "colours", "columns", "short", "strands"] ["names"]
  require ((← readFormat json) ≥ 3) "only format 3 has families"
  let colours ← (json.get "colours").asIndex 10001
  let known := (← json.eachIn "columns" (readColumn colours)).toArray
  let columns (entry : Json) (key : String) : Read (List Column) := entry.eachIn key fun number => do
    known[← number.asIndex known.size]?.getDM (throw "there is no such column")
  let constant (entry : Json) (key : String) := (entry.get key (.integer 0)).asInteger
  let short ← json.eachIn "short" fun entry => do
    entry.requireKeys ["columns"] ["constant"]
    requireWhole (← columns entry "columns")
    return Strip.of (← columns entry "columns") (← constant entry "constant")
  let strands ← json.eachIn "strands" fun entry => do
    entry.requireKeys ["start", "block", "ending", "repeats"] ["constant", "constant_step"]
    let (start, block, ending) := (← columns entry "start", ← columns entry "block", ← columns entry "ending")
    requireWhole (start ++ ending)
    requireWhole (start ++ block ++ block ++ ending)
    let repeats ← (entry.get "repeats").asIndex (1000000 / max block.length 1 + 1)
    return ⟨start, block, ending, repeats, ← constant entry "constant", ← constant entry "constant_step"⟩
  require (!strands.isEmpty) "a family has no strand"
  let names := json.get "names" (.object [])
  names.requireKeys [] ["source", "colours", "objective", "vertices", "rules"]
  for key in ["vertices", "rules"] do discard (names.eachIn key (·.each Json.asText))
  for key in ["source", "objective"] do discard (names.get key (.text "")).asText
  discard (names.eachIn "colours" Json.asText)
  return (⟨← readModerate (json.get "first"), short, strands⟩, colours)

/-- The last few terms come round again, each with its step. -/
def readSteps (terms : Nat) (json : Json) : Read (List Int) := do
  let period ← (json.get "period").asIndex (terms + 1)
  require (period > 0) "the period is not from 1 to the number of terms"
  match json.get "step" (.integer 0) with
  | steps@(.list _) => (← steps.asListOf period).mapM Json.asInteger
  | step => .replicate period <$> step.asInteger

def readClaimedFormula (colours : Nat) (json : Json) : Read Formula := do
  require ((← (json.get "claim").asText) == "formula") "a claim about a family is a formula"
  require ((← readFormat json) ≥ 3) "only format 3 has formulas"
  discard ((json.get "solutions").asListOf 0)
  let requireKeys (required optional : List String) :=
    json.requireKeys (["format", "claim", "solutions", "question", "terms", "evidence"] ++ required)
      ("record" :: optional)
  match ← (json.get "question").asText with
  | "count" =>
    requireKeys ["recurrence"] ["guess"]
    let (terms, coefficients) :=
      (← json.eachIn "terms" Json.asLongInteger, ← json.eachIn "recurrence" Json.asLongInteger)
    require (max coefficients.length 1 ≤ terms.length) "there are too few terms"
    require (coefficients.getLast? != some 0) "the recurrence's last coefficient is 0"
    discard (json.eachIn "guess" Json.asLongInteger)
    return .count terms coefficients
  | "possible" =>
    requireKeys ["period"] []
    let terms ← json.eachIn "terms" fun | .bool term => pure term | _ => throw "a term is neither true nor false"
    return .possible terms (← readSteps terms.length json).length
  | kind@"minimum" | kind@"maximum" =>
    requireKeys ["period", "step"] ["colours"]
    let terms ← json.eachIn "terms" fun | .null => pure none | term => some <$> term.asInteger
    return .optimum ⟨kind == "maximum", ← (json.get? "colours").mapM (·.each (·.asIndex colours))⟩
      terms (← readSteps terms.length json)
  | kind => throw s!"unknown question {kind.quote}"

/-- Unlike the rest of this file, it is not trusted. -/
def readEvidence (strands : Nat) (json : Json) : Read FormulaEvidence := do
  let evidence := json.get "evidence"
  if json.get "question" matches .text "count" then
    evidence.requireKeys ["start", "polynomial"]
    let polynomial ← evidence.eachIn "polynomial" Json.asLongInteger
    require (polynomial.getLast? == some 1) "the polynomial's last coefficient is not 1"
    return .polynomial (← (evidence.get "start").asIndex (10 ^ 18)) polynomial.dropLast
  .gains <$> (← evidence.asListOf strands).mapM fun own => do
    own.requireKeys ["start", "period", "step"]
    let step ← (own.get "step").asInteger
    require (step.natAbs < 10 ^ 40) "the step is too large"
    return ⟨← (own.get "start").asIndex (10 ^ 18), ← (own.get "period").asIndex (10 ^ 18), step⟩

end Prover
