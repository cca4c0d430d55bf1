import Checker.Parts
import Checker.Reading.ClaimFile
import Checker.Reading.Proofs

/-! # Checking a claim that rests on listed solutions and a refutation

Each step returns a proof of what it has established. -/

namespace Prover
open Std (HashSet)
variable {P : Problem}

/-- Each of the items must pass the test. `blame` has the message for the first that does not, by its position. -/
def requireAll {α : Type} (items : List α) (test : α → Bool) (blame : Nat → String) :
    Read (PLift (items.all test = true)) :=
  if h : items.all test then pure ⟨h⟩ else throw (blame (items.findIdx (!test ·)))

/-- A breadth-first search ranks the vertices of each connected colour. -/
def witnessOf (G : Graph P) (connected : List Nat) (colouring : List Nat) : Witness := Id.run do
  let colours := colouring.toArray
  let mut ranks := Array.replicate colours.size 0
  for colour in connected do
    let some root := colours.idxOf? colour | continue
    let mut queue := #[root]
    for i in [0:colours.size] do
      let some v := queue[i]? | break
      for u in G.index.find v do
        if u != root && colours[u]? == some colour && ranks[u]! == 0 then
          ranks := ranks.set! u (ranks[v]! + 1)
          queue := queue.push u
  return ⟨colouring, (ranks.getD · 0)⟩

def checkSolutions (G : Graph P) (solutions : List (List Nat)) :
    Read { ws : List Witness // ws.all (isSolution G) = true } := do
  let witnesses := solutions.map (witnessOf G (connectedIn P))
  return ⟨witnesses, (← requireAll witnesses (isSolution G) fun i => s!"listed solution {i + 1} is no solution").down⟩

def Reason.name : Reason → String
  | .tautology | .sum _ => "sum" | .cut _ => "cut" | .wall .. => "wall" | .crossing .. => "crossing"
  | .descent .. => "descent" | .symmetry .. => "symmetry" | .block _ => "block" | .cube => "cube"

/-- That no solution lies within a scope, and the order that was declared for it, if any. -/
structure Receipt (T : Tables P) where
  scope : Scope
  declared : Option Order
  empty : scope.IsEmpty T

/-- The proof is replayed on another core while the reasons are checked. -/
def checkRefutation (S : Setting P) (files : Files) (folder : String) : Read (Receipt S.tables) := do
  let (variables, formula) ← blaming "formula.cnf" (readFormula (← files.open (folder ++ "formula.cnf")))
  let (lrat, drat) := (← files.open (folder ++ "proof.lrat"), ← files.open (folder ++ "proof.drat"))
  let replayed := Task.spawn fun _ => replay variables formula (S.version ≥ 2) lrat drat
  let read ← S.reasons formula (← files.open (folder ++ "reasons.jsonl"))
  let d ← S.declared read
  let scope : Scope := ⟨S.cube, (S.excused.getD #[]).toList, read.order.getD []⟩
  let R := Rules.of S.tables scope d
  let known := Thunk.mk fun _ => constraintsOf P
  let lines := read.lines.toList
  let justified : PLift (Justified S.tables scope d R lines) ← blaming "reasons.jsonl" do
    let ⟨meanings⟩ ← requireAll d.meanings R.context.isFounded fun _ => "a variable is defined by a later one"
    let ⟨derivations⟩ ← requireAll d.derivations (Derivation.check R.context R.derived)
      (s!"derived bound {·} does not follow")
    let ⟨walls⟩ ← requireAll d.walls (·.isValid R.context) fun _ =>
      "wall: it is another grid, or a border line need not hold the colour"
    let ⟨rivals⟩ ← requireAll d.rivals (·.areValid R.context) fun _ => "crossing: they are not two colours on that grid"
    let ⟨depths⟩ ← requireAll d.depths (·.areValid R.context) fun _ =>
      "depths: an 'earlier' variable means something else"
    let ⟨mappings⟩ ← requireAll d.mappings (·.isSymmetry S.tables known.get)
      (s!"symmetry: mapping {·} does not map the problem to itself")
    discard <| requireAll (List.range d.mappings.length) (R.steps.first · |>.any (·.isSome))
      (s!"symmetry: an 'equal so far' variable of mapping {·} means something else")
    let ⟨all⟩ ← requireAll lines R.justify fun i =>
      s!"{(lines[i]?.map (·.2.name)).getD ""}: clause {i + 1} does not follow"
    return ⟨rfl, meanings, derivations, walls, rivals, depths, mappings, all⟩
  let ⟨refuted⟩ ← blaming "proof.lrat" replayed.get
  if same : lines.map (·.1) = formula then return ⟨scope, read.order, justified.down.isEmpty (same ▸ refuted)⟩
  else throw "formula.cnf: a clause has no reason"

def checkPart (T : Tables P) (colours : Nat) (files : Files) (name : String) :
    Read (Receipt T) := blaming s!"part {name}" do
  let json ← blaming "part.json" (readJson (← files.open s!"parts/{name}/part.json"))
  json.requireKeys ["cube"] ["solutions"]
  let cube ← json.eachIn "cube" (literalOf <$> ·.asInteger)
  require (cube.all fun l => 2 ≤ l && l / 2 < T.last) "a cube may have only colour variables"
  let solutions ← (json.get? "solutions").mapM (·.each (·.each (·.asIndex colours)))
  discard (checkSolutions T.graph (solutions.getD []))
  checkRefutation ⟨T, colours, 2, cube, solutions.map fun xs => (seen P xs).toArray⟩ files s!"parts/{name}/"

/-- The format asks for more than that the cubes leave no gap. -/
def areLeavesOfATree (cubes : List (List Lit)) : Bool :=
  cubes.all (·.length < cubes.length) &&
  let leaves := HashSet.ofList cubes
  let inner := HashSet.ofList (cubes.flatMap fun cube => (List.range cube.length).map cube.take)
  let nodes := leaves.union inner
  leaves.size == cubes.length && cubes.all (!inner.contains ·) &&
  nodes.all fun node => node.getLast?.all fun last => nodes.contains (node.dropLast ++ [neg last])

def refutationFiles : List String := ["formula.cnf", "reasons.jsonl", "proof.lrat", "proof.drat"]

def numberedFolders (files : Files) (kind : String) (number : Nat) : Read (List String) := do
  require (number == 0 || files.countP (fun (name, _) => name.startsWith kind && name.endsWith "/") == number)
    s!"the claim has {number} {kind}, but the folder of {kind} has not"
  return (List.range' 1 number).map fun n => String.ofList ((Nat.toDigits 10 n).leftpad (toString number).length '0')

def checkParts (T : Tables P) (colours number : Nat) (listsSolutions : Bool) (files : Files) :
    Read (List (Receipt T)) := do
  require (refutationFiles.all fun name => (files.lookup name).isNone)
    "a file has no place in a certificate that is in parts"
  let receipts ← (← numberedFolders files "parts" number).mapM (checkPart T colours files)
  let orders := (receipts.filterMap (·.declared)).eraseDups
  require (orders.length ≤ if listsSolutions then 0 else 1)
    "the parts have two orders of symmetry, or one that the claim forbids"
  require (areLeavesOfATree (receipts.map (·.scope.cube))) "the cubes are not the leaves of one tree"
  return receipts

/-- `receipts` gives those of a whole refutation, or of its parts. -/
def refute (Q : Problem) (excused : List (List Nat)) (receipts : (T : Tables Q) → Read (List (Receipt T))) :
    Read (PLift (Refuted Q excused)) := do
  let receipts ← receipts (.of Q)
  if fit : fitTogether (receipts.map (·.scope)) excused then
    return ⟨refuted_in_parts (List.forall_mem_map.2 fun receipt _ => receipt.empty) fit⟩
  else throw "the parts leave a gap, or excuse a solution that the claim does not list"

/-- `colours` says how many a problem has, which depends on whether it has flags. -/
def proveLemmas (colours : Problem → Nat) (files : Files) :
    (denied : List Problem) → (names : List String) → Read (PLift (∀ D ∈ denied, Refuted D []))
  | [], _ => pure ⟨nofun⟩
  | D :: rest, names => do
    let own ← blaming s!"lemma {names.head!}" <| refute D [] fun T =>
      ([·]) <$> checkRefutation ⟨T, colours D, 3, [], none⟩ files s!"lemmas/{names.head!}/"
    return ⟨List.forall_mem_cons.2 ⟨own.down, (← proveLemmas colours files rest names.tail).down⟩⟩

/-- The files only supply evidence here, so the problem and the claim may come from anywhere. -/
def establish (P : Problem) (claim : Claim) (colours : Nat) (listed : ClaimFile) (files : Files) :
    Read (PLift (claim.Holds P)) := do
  -- 1. Are the listed solutions right, and do they show their half of the claim?
  let G := Graph.of P
  let ⟨witnesses, solved⟩ ← blaming "claim.json" (checkSolutions G listed.solutions)
  let xs := witnesses.map (·.colours)
  if attained : attains P xs claim then
    match left : residue P claim with
    | none => return ⟨claim_holds claim witnesses G solved attained (by simp [left])⟩
    | some Q =>
      -- 2. Is the residue refuted, with the lemmas, as a whole or else in parts that cover it?
      let coloursOf (D : Problem) := if D.domains.length > P.domains.length then colours + 2 else colours
      let (excused, stronger) := (excusedBy P xs claim, withLemmas P Q colours listed.lemmas)
      let listsSolutions := claim matches .count _ | .classes ..
      let refuted ← refute (withLemmas P Q colours listed.lemmas) (excusedBy P xs claim)
        fun T => match listed.parts with
        | some number => checkParts T (coloursOf stronger) number listsSolutions files
        | none => ([·]) <$>
          checkRefutation ⟨T, coloursOf stronger, listed.version, [], if listsSolutions then excused.toArray else none⟩
            files ""
      -- 3. Is each lemma proved?
      let proved ← proveLemmas coloursOf files (denials P colours listed.lemmas)
        (← numberedFolders files "lemmas" listed.lemmas.length)
      if fit : lemmasFit P Q colours listed.lemmas then
        return ⟨claim_holds claim witnesses G solved attained fun _ same =>
          Option.some.inj (left.symm.trans same) ▸ refuted_by_lemmas left fit proved.down refuted.down⟩
      else throw "claim.json: a lemma speaks of a later flag"
  else throw "claim.json: a solution is listed twice, or the claimed number or value is not theirs"

/-- Do the files establish a claim that is written out in Lean? -/
def supports (files : Files) (P : Problem) (claim : Claim) : Read (PLift (claim.Holds P)) := do
  let file ← readProblem (← readJson (← files.open "problem.json"))
  establish P claim file.colours (← readClaim file (← readJson (← files.open "claim.json"))) files

theorem supports_sound {files : Files} {claim : Claim} (h : (supports files P claim).isOk = true) : claim.Holds P :=
  match supports files P claim, h with | .ok proof, _ => proof.down

end Prover
