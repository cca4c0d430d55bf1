import Std.Data.HashSet
import Checker.Rules
import Checker.Reading.ProblemFile

/-! # Reading reasons.jsonl

None of this is trusted, since whatever it makes of the file is then checked. It refuses what the format forbids, such
as a variable that is used before it is declared, even where the rules would be sound without that. -/

namespace Prover
open Std (HashSet)
variable {P : Problem}

def literalOf (n : Int) : Lit := if n < 0 then 2 * n.natAbs + 1 else 2 * n.natAbs

/-- What the lines of one refutation are read against. -/
structure Setting (P : Problem) where
  tables : Tables P
  (colours version : Nat)
  cube : List Lit
  /-- The visible part of each solution that `block` may cite. Without this list, symmetry may be used. -/
  excused : Option (Array (List Nat))

/-- What has been read so far. -/
structure Reasons where
  unjustified : List (List Lit)
  lines : Array (List Lit × Reason) := #[]
  known : HashSet Nat := ∅
  meanings : Array Declaration := #[]
  sums : Array (List (Nat × Cited) × Nat) := #[]
  walls : Array Walls := #[]
  rivals : Array Rivals := #[]
  depths : Array Depths := #[]
  order : Option Order := none
  mappings : Array Mapping := #[]

namespace Setting
variable (S : Setting P)

def vertex (json : Json) : Read Nat := json.asIndex S.tables.vertices

def hasMeaning (r : Reasons) (l : Lit) : Bool := 2 ≤ l && (l / 2 ≤ S.tables.last || r.known.contains (l / 2))

def literal (r : Reasons) (json : Json) : Read Lit := do
  let l := literalOf (← json.asInteger)
  if S.hasMeaning r l then pure l else throw s!"variable {l / 2} is used before it has a meaning"

def declare (r : Reasons) (v : Nat) (meaning : Meaning) : Read Reasons :=
  if v ≤ S.tables.last || r.known.contains v then throw s!"variable {v} is defined twice"
  else pure { r with known := r.known.insert v, meanings := r.meanings.push (v, r.meanings.size + 1, meaning) }

def position (json : Json) : Read Nat := do
  let n ← json.asInteger
  if n < 0 || (S.tables.constraints.first n.toNat).isNone then throw s!"there is no constraint {n}" else pure n.toNat

/-- A constraint's position, and its colour. -/
def connected (json : Json) : Read (Nat × Nat) := do
  let position ← S.position json
  let some (.connected colour) := S.tables.constraints.first position
    | throw s!"constraint {position} is not of kind connected"
  return (position, colour)

def anchor : Json → Read Anchor
  | .list [.text "vertex", vertex] => .vertex <$> S.vertex vertex
  | .list [.text "count", position] => .count <$> S.position position
  | _ => throw "an anchor is a vertex or a count"

def cut (json : Json) : Read Cut := do
  json.requireKeys ["rule", "constraint", "side", "inside", "outside"]
  let (position, colour) ← S.connected (json.get "constraint")
  return ⟨position, colour, ← json.eachIn "side" S.vertex, ← S.anchor (json.get "inside"),
    ← S.anchor (json.get "outside")⟩

def cited (r : Reasons) : Json → Read Cited
  | .list [.text "define", v] => do pure (.define (2 * (← v.asPositive)))
  | .list [.text "min", position] => .min <$> S.position position
  | .list [.text "max", position] => .max <$> S.position position
  | .list [.text "some_colour", vertex] => .someColour <$> S.vertex vertex
  | .list [.text "one_colour", vertex] => .oneColour <$> S.vertex vertex
  | .list [.text "differ", position, colour] => do pure (.differ (← S.position position) (← colour.asIndex S.colours))
  | .list [.text "derived", number] => .derived <$> number.asIndex r.sums.size
  | .list [.text "literal", l] => .literal <$> S.literal r l
  | .list [.text "if", l] => .given <$> S.literal r l
  | .list [.text "clause", literals, reason] => do
    require ((← (reason.get "rule").asText) == "cut") "a cited clause needs a cut"
    pure (.clause (← literals.each (S.literal r)) (← S.cut reason))
  | _ => throw "sum: there is no such bound"

def bounds (r : Reasons) (json : Json) : Read (List (Nat × Cited)) := do
  let bounds ← json.eachIn "bounds" (S.cited r)
  return (← json.weights "times" bounds.length).zip bounds

def board (json : Json) : Read (Nat × Nat) := do
  let (rows, columns) := (← (json.get "rows").asPositive, ← (json.get "columns").asPositive)
  require (rows * columns ≤ S.tables.vertices) "the graph is smaller than that grid"
  return (rows, columns)

/-! ## Declarations -/

def define (r : Reasons) (json : Json) : Read Reasons := do
  json.requireKeys ["rule", "variables", "at_least", "of"] ["weights"]
  let literals ← json.eachIn "of" (S.literal r)
  let terms := (← json.weights "weights" literals.length).zip literals
  let variables ← json.eachIn "variables" Json.asPositive
  let bounds ← (← (json.get "at_least").asListOf variables.length).mapM Json.asInteger
  (variables.zip bounds).foldlM (fun r (v, least) => S.declare r v (.atLeast least terms)) r

def derive (r : Reasons) (json : Json) : Read Reasons := do
  json.requireKeys ["rule", "bounds"] ["times", "divisor"]
  let sum := (← S.bounds r json, (← (json.get "divisor" (.integer 1)).asPositive) - 1)
  return { r with sums := r.sums.push sum }

def walls (r : Reasons) (json : Json) : Read Reasons := do
  json.requireKeys ["rule", "constraint", "rows", "columns", "anchors", "first"]
  let (position, colour) ← S.connected (json.get "constraint")
  let (rows, columns) ← S.board json
  let edges := HashSet.ofList (P.edges.map fun (u, v) => (min u v, max u v))
  require (edges.size == rows * (columns - 1) + (rows - 1) * columns) "wall: the graph is not that grid"
  let anchors ← (← (json.get "anchors").asListOf 4).mapM S.anchor
  let first := (← (json.get "first").asInteger).toNat
  let mut r := r
  for turns in [0:4] do
    let line (further : Nat) := anchors.getD ((turns + further) % 4) (.vertex 0)
    let w : Walls :=
      ⟨⟨colour, rows, columns, turns⟩, position, first + turns * (rows - 1) * (columns - 1), line 1, line 3⟩
    r := { r with walls := r.walls.push w }
    for row in [1:w.height] do
      for column in [0:w.width - 1] do
        r ← S.declare r (w.reached row column / 2) (.wall w.toSide row column)
  return r

def depths (r : Reasons) (json : Json) : Read Reasons := do
  json.requireKeys ["rule", "constraint", "digits", "earlier"]
  let (position, colour) ← S.connected (json.get "constraint")
  require (r.depths.all (·.colour != colour)) "depths: the colour has them already"
  let vertices := (P.domains.zipIdx.filter (·.1.contains colour)).map (·.2)
  let width := (vertices.length - 1).log2 + 1
  let entries := (← (json.get "digits").asListOf vertices.length).zip (← (json.get "earlier").asListOf vertices.length)
  let mut r := r
  let mut levels : Array Level := #[]
  for (vertex, digits, earlier) in vertices.zip entries do
    let digits ← (← digits.asListOf width).mapM Json.asPositive
    levels := levels.push ⟨vertex, ← S.literal r earlier, digits.map (2 * ·)⟩
    for (v, place) in digits.reverse.zipIdx do r ← S.declare r v (.digit colour vertex place)
  return { r with depths := r.depths.push ⟨position, colour, width, levels.toList⟩ }

def order (r : Reasons) (json : Json) : Read Reasons := do
  json.requireKeys ["rule", "statements"]
  require r.order.isNone "symmetry: there are two orders"
  return { r with order := ← json.eachIn "statements" (readChoice S.tables.vertices S.colours) }

def readBijection (size : Nat) : Json → Read Bijection
  | .null => pure ⟨0, id, id⟩
  | json => do
    let forward := (← (← json.asListOf size).mapM (·.asIndex size)).toArray
    let backward := size.fold (fun i _ table => table.set! forward[i]! i) (Array.replicate size 0)
    return ⟨size, (forward[·]!), (backward[·]!)⟩

def mapping (r : Reasons) (json : Json) : Read Reasons := do
  json.requireKeys ["rule", "equal"] ["vertices", "colours"]
  require r.order.isSome "symmetry: a mapping comes before the order"
  let m : Mapping :=
    ⟨← readBijection S.tables.vertices (json.get "vertices"), ← readBijection S.colours (json.get "colours"),
    ← json.eachIn "equal" (S.literal r)⟩
  return { r with mappings := r.mappings.push m }

/-! ## Reasons -/

def sum (r : Reasons) (clause : List Lit) (json : Json) : Read Reason := do
  json.requireKeys ["rule", "bounds"] ["times"]
  let F := Keys.of (S.tables.falsity :: clause)
  if F.members.any (F.has <| neg ·) then pure .tautology else .sum <$> S.bounds r json

def wall (r : Reasons) (json : Json) : Read Reason := do
  json.requireKeys ["rule", "side", "from", "to"]
  let .list [.integer row, .integer column] := json.get "from" | throw "wall: a point is two integers"
  let .list [.integer toRow, .integer toColumn] := json.get "to" | throw "wall: a point is two integers"
  require (0 ≤ row && 0 < column) "wall: it starts from neither the top nor an inner point"
  let headings := [((1, 0), Heading.down), ((-1, 0), .up), ((0, 1), .right), ((0, -1), .left)]
  let some heading := headings.lookup (toRow - row, toColumn - column) | throw "wall: it is not one step"
  return .wall (← (json.get "side").asIndex r.walls.size) row.toNat (column.toNat - 1) heading

def crossing (json : Json) : Read (Rivals × Crossing) := do
  json.requireKeys ["rule", "constraints", "rows", "columns", "at"] ["square"]
  let [first, second] ← json.eachIn "constraints" S.connected | throw "crossing: it takes two constraints"
  let (rows, columns) ← S.board json
  let rivals : Rivals := ⟨rows, columns, first.2, second.2, first.1, second.1⟩
  let [i, j] ← json.eachIn "at" Json.asPositive | throw "crossing: it takes two places"
  require (j + 1 < if json.has "square" then 4 else rivals.length) "crossing: the colours need not alternate"
  require (i < j) "crossing: the cells are not in order"
  let square ← (json.get? "square").mapM (readChoice (rows - 1) (columns - 1))
  return (rivals, (square.map fun (top, left) => .square top left).getD (.border i j))

def descent (r : Reasons) (json : Json) : Read Reason := do
  json.requireKeys ["rule", "constraint", "vertex"]
  let (_, colour) ← S.connected (json.get "constraint")
  let some number := r.depths.findIdx? (·.colour == colour) | throw "descent: the vertex has no depth"
  return .descent number (← S.vertex (json.get "vertex"))

def symmetry (r : Reasons) (json : Json) : Read Reason := do
  json.requireKeys ["rule", "mapping", "step"]
  let .integer (.ofNat step) := json.get "step" | throw "symmetry: there is no such step"
  return .symmetry (← (json.get "mapping").asIndex r.mappings.size) step

def block (excused : Array (List Nat)) (clause : List Lit) (json : Json) : Read Reason := do
  json.requireKeys ["rule", "solution"]
  let number ← (json.get "solution").asIndex excused.size
  let negation := HashSet.ofList (S.tables.falsity :: excused[number]!.mapIdx fun v c => neg (S.tables.literal v c))
  require (clause.all negation.contains) "block: the clause does not negate that solution"
  return .block number

/-- The reason is for the next clause. -/
@[inline] def justify (r : Reasons) (read : List Lit → Read Reason) : Read Reasons := do
  let clause :: unjustified := r.unjustified | throw "there are more reasons than clauses"
  require (clause.all (S.hasMeaning r)) "a variable is used before it has a meaning"
  let reason ← read clause
  return { r with unjustified, lines := r.lines.push (clause, reason) }

def line (r : Reasons) (json : Json) : Read Reasons := do
  let name ← (json.get "rule").asText
  match name, decide (S.version ≥ 2), S.excused with
  | "sum", _, _ => S.justify r (S.sum r · json)
  | "define", _, _ => S.define r json
  | "cut", _, _ => S.justify r fun _ => .cut <$> S.cut json
  | "walls", _, _ => S.walls r json
  | "wall", _, _ => S.justify r fun _ => wall r json
  | "derive", true, _ => S.derive r json
  | "depths", true, _ => S.depths r json
  | "descent", true, _ => S.justify r fun _ => S.descent r json
  | "crossing", true, _ =>
    let (rivals, crossing) ← S.crossing json
    let r := if r.rivals.contains rivals then r else { r with rivals := r.rivals.push rivals }
    S.justify r fun _ => pure (.crossing (r.rivals.idxOf rivals) crossing)
  | "cube", _, _ => S.justify r fun _ => do json.requireKeys ["rule"]; pure .cube
  | "order", _, none => S.order r json
  | "mapping", _, none => S.mapping r json
  | "symmetry", _, none => S.justify r fun _ => symmetry r json
  | "block", _, some excused => S.justify r (S.block excused · json)
  | _, _, _ => throw s!"there is no rule {name.quote} for this kind of claim"

def reasons (formula : List (List Lit)) (data : ByteArray) : Read Reasons := do
  let data := Json.withoutByteOrderMark data
  let mut r : Reasons := { unjustified := formula }
  let mut start := 0
  let mut number := 1
  for _ in [0:data.size] do
    if start ≥ data.size then break
    let stop := Json.skipWhile data (fun c => c != '\n' && c != '\r') start
    if Json.afterSpace data start < stop then
      match Json.parse (data.extract start stop) >>= S.line r with
      | .ok more => r := more
      | .error reason => throw s!"reasons.jsonl, line {number}: {reason}"
    start := stop + 1
    if Json.byteAt data stop == '\n' then number := number + 1
  require r.unjustified.isEmpty "formula.cnf: a clause has no reason"
  return r

/-- Each `derive` line is worked out here, and checked later as any other declaration is. -/
def declared (r : Reasons) : Read Declared := do
  let meanings := r.meanings.toList
  let Γ := Context.of S.tables (if r.sums.isEmpty then [] else meanings)
  let derivations ← r.sums.foldlM (init := (#[] : Array Derivation)) fun earlier (bounds, spare) =>
    match Prover.derive Γ (earlier[·]?.map (·.result)) bounds spare with
    | some result => pure (earlier.push ⟨earlier.size, bounds, spare, result⟩)
    | none => throw s!"reasons.jsonl: derived bound {earlier.size} cites one that does not hold"
  return ⟨meanings, derivations.toList, r.walls.toList, r.rivals.toList, r.depths.toList, r.mappings.toList⟩

end Setting
end Prover
