import Std.Data.HashSet
import Checker.Definitions
import Checker.Images
import Checker.Reading.Integers

/-! # Reading problem.json -/

namespace Prover
open Std (HashMap)

/-- A problem, and what else its file says that a claim can speak of. -/
structure ProblemFile where
  problem : Problem
  colours : Nat
  shape : Option (Nat × Nat)
  /-- How many of the visible vertices are no objects. -/
  places : Nat
  objects : List Object := []
  values : Option (List Int)
  hole : Option Int
  objective : Option (Int × List Statement)
  (leftRight diagonal : List (Nat × Nat) := [])
  integers : Array Integer

def ProblemFile.holes (file : ProblemFile) : List Nat :=
  ((file.values.getD []).zipIdx.filter (some ·.1 == file.hole)).map (·.2)

def readFormat (json : Json) : Read Nat := do
  let version ← (json.get "format").asPositive
  require (version ≤ 3) s!"unknown format version {version}"
  return version

def sortedSet (numbers : List Nat) : List Nat := (sortBy id numbers).eraseReps

section
variable (version vertices colours : Nat) (integers : Array Integer)

def readChoice (json : Json) : Read (Nat × Nat) := do
  let (vertex, colour) ← json.asPair
  return (← vertex.asIndex vertices, ← colour.asIndex colours)

def readDomains (json : Json) : Read (List (List Nat)) := do
  let mut listed : Array (Option (List Nat)) := .replicate vertices none
  let mut choices := vertices * colours
  for (vertex, allowed) in ← json.eachIn "domains" Json.asPair do
    let vertex ← vertex.asIndex vertices
    let domain := sortedSet (← allowed.each (·.asIndex colours))
    require listed[vertex]!.isNone "a vertex has two domains"
    listed := listed.set! vertex domain
    choices := choices + domain.length - colours
  require (choices ≤ 10000000) "the domains hold over 10,000,000 colours in all"
  let every := List.range colours
  return listed.toList.map (·.getD every)

/-- Those under the keys `is` and `is_not`, with their weights. -/
def readStatements (json : Json) : Read (List Statement) := do
  let affirmed ← json.eachIn "is" (readChoice vertices colours)
  let denied ← json.eachIn "is_not" (readChoice vertices colours)
  let listed := affirmed.map (·, true) ++ denied.map (·, false)
  let weights ← json.weights "weights" listed.length
  return (listed.zip weights).map fun (((vertex, colour), affirmed), weight) => ⟨vertex, colour, affirmed, weight⟩

/-- A count is a linear constraint with no integers. -/
def readLinear (json : Json) : Read Constraint := do
  let sum : Linear := ⟨← readMultiples integers json, ← readStatements vertices colours json, 0⟩
  let (least, most) := (← (json.get? "min").mapM Json.asInteger, ← (json.get? "max").mapM Json.asInteger)
  (json.get "if" (.object [])).requireKeys [] ["is", "is_not"]
  let conditions ← readStatements vertices colours (json.get "if")
  if conditions.isEmpty then return sum.between least most
  require (most.isNone && least.any (sum.lowest < ·))
    "a constraint with a condition has a min that can fail, and no max"
  return sum.atLeastIf (least.getD 0) conditions

def readConstraint (json : Json) : Read Constraint := do
  match ← (json.get "kind").asText with
  | "count" =>
    json.requireKeys ["kind"] (["is", "is_not", "min", "max"] ++ if version ≥ 2 then ["weights"] else [])
    readLinear vertices colours #[] json
  | "linear" =>
    require (!integers.isEmpty) "there are no integers"
    json.requireKeys ["kind", "integers"] ["is", "is_not", "min", "max", "weights", "if"]
    readLinear vertices colours integers json
  | "differ" =>
    json.requireKeys ["kind", "vertices"]
    return .differ (← json.eachIn "vertices" (·.asIndex vertices))
  | "connected" =>
    json.requireKeys ["kind", "colour"]
    return .connected (← (json.get "colour").asIndex colours)
  | kind => throw s!"unknown kind of constraint {kind.quote}"

def readTerm : Json → Read (Nat × Nat × Int)
  | .list [vertex, colour, .integer weight] => do
    require (weight != 0) "a weight is 0"
    return (← vertex.asIndex vertices, ← colour.asIndex colours, weight)
  | _ => throw "a term is a vertex, a colour and a weight"

/-- A term with a negative weight, −w·x, is read as w·(not x) − w. -/
def readObjective (json : Json) : Read (Int × List Statement) := do
  json.requireKeys ["terms", "constant"] (if integers.isEmpty then [] else ["integers"])
  let terms ← json.eachIn "terms" (readTerm vertices colours)
  let statements := terms.map fun (vertex, colour, weight) => ⟨vertex, colour, weight > 0, weight.natAbs⟩
  let constant := (← (json.get "constant").asInteger) + (terms.map (min ·.2.2 0)).sum
  let sum : Linear := ⟨← readMultiples integers json, statements, constant⟩
  return (sum.lowest, sum.terms)

/-- If an integer's digits could pass its highest value, a constraint has to bound it by just that. -/
def requireRanges (constraints : List Constraint) : Read Unit := do
  let key (statements : List Statement) (most : Int) :=
    ((sortBy (·.vertex) statements).map fun s => (s.vertex, s.colour, s.affirmed, s.weight), most)
  let stated := Std.HashSet.ofList <| if integers.isEmpty then [] else
    constraints.filterMap fun | .count statements 0 most => some (key statements most) | _ => none
  for n in integers do
    require (n.highest - n.lowest + 1 ≥ 2 ^ n.digits.length ||
      stated.contains (key (doubling n.colour true 1 n.digits) (n.highest - n.lowest)))
      "no constraint keeps an integer to its range"

end

def readShape (json : Json) : Read (Nat × Nat) := do
  let (rows, columns) ← json.asPair
  return (← rows.asPositive, ← columns.asPositive)

def isPlace : Nat → Json → Bool
  | depth + 1, .list parts => parts.all (isPlace depth)
  | _, .integer _ | _, .text _ => true
  | _, _ => false

/-- The colour of a chosen member, and each member's places, with its piece if the group is named. -/
def readGroup (version places colours : Nat) (json : Json) : Read (Nat × List (List Nat × String)) := do
  json.requireKeys ["kind", "name", "colour", "members"] (if version ≥ 3 then ["pieces", "named"] else ["pieces"])
  let kind ← (json.get "kind").asText
  require (["edges", "tiles", "regions"].contains kind) "a group is of edges, tiles or regions"
  discard (json.get "name").asText
  let colour ← (json.get "colour").asIndex colours
  let members ← json.eachIn "members" (·.each (·.asIndex places))
  require (colour > 0) "an object is either chosen or not"
  let pieces ← json.eachIn "pieces" Json.asText
  require (pieces.length == if kind == "tiles" then members.length else 0) "each tile has a piece"
  require (!json.has "named" || (kind == "tiles" && json.get "named" matches .bool true))
    "named is true, and only for tiles"
  for own in members do
    require (!own.isEmpty && (sortedSet own).length == own.length && (kind == "tiles" || own.length == 2))
      "an object lies on one or more distinct places"
  return (colour, (members.map sortedSet).zip (if json.has "named" then pieces else members.map fun _ => ""))

def readScene (version : Nat) (file : ProblemFile) (json : Json) : Read ProblemFile := do
  json.requireKeys ["coloured", "groups", if json.has "shape" then "shape" else "places"]
    (if file.integers.isEmpty then [] else ["integers"])
  require (json.get "coloured" matches .bool _) "coloured is true or false"
  require (file.shape.isNone && file.values.isSome) "a scene comes with values, and with no other shape"
  require (isPlace 20 (json.get "places" (.list []))) "a place is a whole number, text, or a list of those"
  let shape ← (json.get? "shape").mapM readShape
  let places ← match shape with
    | some (rows, columns) => pure (rows * columns)
    | none => (·.length) <$> (json.get "places").asList
  -- Objects are of one kind if they have the same group and piece, and the same rank among those on the same places.
  let mut objects : Array Object := #[]
  for (colour, members) in ← json.eachIn "groups" (readGroup version places file.colours) do
    let mut seen : HashMap (List Nat × String) Nat := ∅
    let mut kinds : HashMap (String × Nat) Nat := ∅
    for (own, piece) in members do
      let rank := seen.getD (own, piece) 0
      seen := seen.insert (own, piece) (rank + 1)
      kinds := kinds.insertIfNew (piece, rank) objects.size
      objects := objects.push ⟨kinds.getD (piece, rank) 0, colour, own⟩
  let (names, digitsFrom) := (← json.eachIn "integers" Json.asText, places + objects.size)
  require ((Std.HashSet.ofList names).size == names.length && names.length ≤ file.integers.size)
    "each name is of one integer"
  require (digitsFrom ≤ file.problem.visible &&
    (file.integers.toList.take names.length).flatMap (·.digits) ==
      List.range' digitsFrom (file.problem.visible - digitsFrom))
    "the scene must hold exactly the non-helper vertices"
  for (object, domain) in objects.toList.zip (file.problem.domains.drop places) do
    require (domain.all fun c => c == object.colour || c + 1 == object.colour) "an object is either chosen or not"
  return { file with shape, places, objects := objects.toList }

/-- They must combine as the board's own reflections do. -/
def readReflections (file : ProblemFile) (json : Json) : Read ProblemFile := do
  json.requireKeys ["left_right", "diagonal"]
  let swaps (key : String) : Read (List (Nat × Nat)) := do
    let pairs ← json.eachIn key (readChoice file.colours file.colours)
    let moved := pairs.flatMap fun (first, second) => [first, second]
    require ((sortedSet moved).length == moved.length) "a reflection gives a colour two images"
    require (moved.all (!file.holes.contains ·)) "a reflection changes the colour of a hole"
    return pairs
  let (leftRight, diagonal) := (← swaps "left_right", ← swaps "diagonal")
  let turn := swapped diagonal ∘ swapped leftRight
  require ((List.range file.colours).all fun colour => (turn ∘ turn ∘ turn ∘ turn) colour == colour)
    "four quarter turns do not bring every colour back"
  return { file with leftRight, diagonal }

/-- They must be well formed, but nothing depends on them. -/
def requireNames (vertices constraints : Nat) (json : Json) : Read Unit := do
  json.requireKeys [] ["source", "style", "vertices", "colours", "objective", "rules"]
  for key in ["source", "style", "objective"] do discard (json.get key (.text "")).asText
  for key in ["vertices", "colours"] do discard (json.eachIn key Json.asText)
  let positions ← json.eachIn "rules" fun rule => do
    rule.requireKeys ["words", "constraints"] ["label", "role", "cells", "home"]
    require (["rule", "clue", "implied"].contains (← (rule.get "role" (.text "rule")).asText))
      "a role is rule, clue or implied"
    for key in ["words", "label"] do discard (rule.get key (.text "")).asText
    discard (rule.eachIn "cells" (·.asIndex vertices))
    discard ((rule.get? "home").mapM (·.asIndex vertices))
    rule.eachIn "constraints" (·.asIndex constraints)
  require ((sortedSet positions.flatten).length == positions.flatten.length) "rules overlap"

def readProblem (json : Json) : Read ProblemFile := do
  let version ← readFormat json
  json.requireKeys ["format", "vertices", "colours"] <| ["edges", "constraints", "domains", "helpers", "shape"] ++
    (if version ≥ 2 then ["values", "hole", "unrestricted", "objective", "scene", "names"] else []) ++
    (if version ≥ 3 then ["reflections", "integers"] else [])
  let vertices ← (json.get "vertices").asIndex 1000001
  let colours ← (json.get "colours").asIndex 10001
  let visible := vertices - (← (json.get "helpers" (.integer 0)).asIndex (vertices + 1))
  let domains ← readDomains vertices colours json
  let edges := (← json.eachIn "edges" (readChoice vertices vertices)).filter fun (u, v) => u != v
  let integers ← readIntegers domains colours visible json
  let digits :=
    (← json.eachIn "constraints" (digitsNamedIn integers)).sum + (← digitsNamedIn integers (json.get "objective"))
  require (digits ≤ 10000000) "the linear constraints have over 10,000,000 digits in all"
  let constraints ← json.eachIn "constraints" (readConstraint version vertices colours integers)
  requireRanges integers constraints
  let shape ← (json.get? "shape").mapM readShape
  require (shape.all fun (rows, columns) => rows * columns == visible)
    "the shape must hold exactly the non-helper vertices"
  let values ← (json.get? "values").mapM fun listed => do (← listed.asListOf colours).mapM Json.asInteger
  let hole ← (json.get? "hole").mapM Json.asInteger
  require (hole.all (values.getD []).contains) "no colour shows the hole's value"
  let objective ← (json.get? "objective").mapM (readObjective vertices colours integers)
  discard (json.eachIn "unrestricted" (·.asIndex vertices))
  requireNames vertices constraints.length (json.get "names" (.object []))
  let file :=
    { problem := ⟨domains, edges, constraints, visible⟩, colours, shape, places := visible, values, hole, objective,
      integers }
  let file ← (json.get? "scene").elim (pure file) (readScene version file)
  (json.get? "reflections").elim (pure file) (readReflections file)

end Prover
