import Checker.Replay
import Checker.Reading.Reasons

/-! # Reading formula.cnf, proof.lrat and proof.drat

None of this is trusted either. A `Replay` carries the proof that its clauses have a model if the formula has. -/

namespace Prover

/-- It stands for a word that is no plain number, and is negative if the word begins with a minus. -/
def junk : Int := 10 ^ 20

/-- A word of one letter has a number of its own. -/
def letter (c : Char) : Int := junk + c.toNat

def deletion : Int := letter 'd'

@[inline] def wordAt (data : @& ByteArray) (start stop : Nat) (value : UInt64) (isNumber : Bool) : Int :=
  let first := Json.byteAt data start
  if first == '-' then
    if isNumber && value != 0 && Json.byteAt data (start + 1) != '0' then -(value.toNat : Int) else -junk
  else if isNumber && (first != '0' || stop == start + 1) then value.toNat
  else if stop == start + 1 then letter first else junk

def wordsFrom (data : @& ByteArray) (i start : Nat) (value : UInt64) (isNumber : Bool) (words : Array Int) :
    Array Int × Nat :=
  if h : i < data.size then
    let byte := data[i]
    if 48 ≤ byte && byte ≤ 57 && i < start + 18 then
      wordsFrom data (i + 1) start (10 * value + (byte - 48).toUInt64) isNumber words
    else if byte == 32 || (9 ≤ byte && byte ≤ 13) then
      let words := if i == start then words else words.push (wordAt data start i value isNumber)
      if byte == 10 then (words, i + 1) else wordsFrom data (i + 1) (i + 1) 0 true words
    else wordsFrom data (i + 1) start value (i == start && byte == 45) words
  else (if i == start then words else words.push (wordAt data start i value isNumber), i)
termination_by data.size - i

/-- The words of the line that starts here, and where the next starts. -/
def lineAt (data : @& ByteArray) (start : Nat) : Array Int × Nat :=
  wordsFrom data start start 0 true (.emptyWithCapacity 100)

def literalsIn (variables : Nat) (words : Array Int) (start stop : Nat) : Read (List Lit) :=
  if words.all (fun n => n != 0 && n.natAbs ≤ variables) start stop then
    pure (words.foldr (literalOf · :: ·) [] stop start)
  else throw "a literal is out of range"

/-- The number of variables and the clauses of a DIMACS file, which has one clause to a line. -/
def readFormula (data : ByteArray) : Read (Nat × List (List Lit)) := do
  let mut header : Option (Nat × Nat) := none
  let mut clauses : Array (List Lit) := #[]
  let mut start := 0
  for _ in [0:data.size] do
    if start ≥ data.size then break
    let (words, next) := lineAt data start
    let isComment := words[0]? == some (letter 'c')
    if let some (variables, _) := header then
      unless words.isEmpty || isComment do
        require (words.back? == some 0) "a clause does not end in 0"
        clauses := clauses.push (← literalsIn variables words 0 (words.size - 1))
    else unless words.isEmpty || isComment do
      let text := (data.extract start next).toList.filter fun byte => byte != 32 && (byte < 9 || 13 < byte)
      let #[p, _, .ofNat variables, .ofNat length] := words | throw "there is no 'p cnf' header"
      require (p == letter 'p' && text == s!"pcnf{variables}{length}".toUTF8.toList) "there is no 'p cnf' header"
      require (variables ≤ 50000000) "the limit is 50,000,000 variables"
      header := some (variables, length)
    start := next
  let some (variables, length) := header | throw "there is no 'p cnf' header"
  require (clauses.size == length) "the header has the wrong number of clauses"
  return (variables, clauses.toList)

/-- The next line of a DRAT proof that is neither blank nor a deletion. It has no words if there is none. -/
def nextLemma (drat : ByteArray) (start : Nat) : Array Int × Nat := Id.run do
  let mut start := start
  for _ in [start:drat.size] do
    if Json.byteAt drat start == 'd' then start := Json.skipWhile drat (· != '\n') start + 1; continue
    let (words, next) := lineAt drat start
    if !words.isEmpty || next ≥ drat.size then return (words, next)
    start := next
  return (#[], start)

/-- Each lemma must follow from its hints, the last must be empty, and both files must list the same lemmas. -/
def replay (variables : Nat) (formula : List (List Lit)) (allowsRat : Bool) (lrat drat : ByteArray) :
    Read (PLift (Unsatisfiable formula)) := do
  let mut state := Replay.start formula (2 * variables + 2) allowsRat
  let mut refuted : Option (PLift (Unsatisfiable formula)) := none
  let mut start := 0
  let mut inDrat := 0
  for number in [1:lrat.size + 1] do
    if start ≥ lrat.size then break
    let (words, next) := lineAt lrat start
    start := next
    if words.size < 2 then continue
    if words[1]! == deletion then
      state := words.foldl (fun state id => state.delete id.toNat) state (start := 2)
      continue
    let stop := (words.findIdx? (· == 0)).getD words.size
    unless refuted.isNone && 0 < words[0]! && words[0]! < junk && stop + 1 < words.size && words.back? == some 0 do
      throw s!"line {number} has no id, is cut short, or follows the empty clause"
    let lemma ← literalsIn variables words 1 stop
    let (listed, next) := nextLemma drat inDrat
    inDrat := next
    unless listed == words.extract 1 (stop + 1) do
      throw s!"the lemma on line {number} is not the next one in proof.drat"
    match state.add words[0]!.toNat lemma (words.extract (stop + 1) (words.size - 1)) with
    | .error reason => throw s!"line {number}: {reason}"
    | .ok ⟨more, added⟩ =>
      if empty : lemma = [] then refuted := some ⟨more.refuted (empty ▸ added)⟩
      state := more
  require (refuted.isNone || (nextLemma drat inDrat).1.isEmpty) "proof.drat has more lemmas"
  refuted.getDM (throw "the proof ends before the empty clause")

end Prover
