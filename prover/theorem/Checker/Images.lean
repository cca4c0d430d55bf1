import Checker.Sorting

/-! # The images of a solution, under which a claim may count classes -/

namespace Prover

/-- An edge or a tile, which is chosen if its vertex has this colour. It can only be moved onto one of its own kind. -/
structure Object where (kind colour : Nat) (places : List Nat)

/-- The first `rows * columns` vertices are a board's cells, in reading order. Each later visible one is an object. -/
structure Board where
  (rows columns : Nat)
  objects : List Object
  (turns renames : Bool)
  /-- The colours that are not renamed. -/
  holes : List Nat
  /-- The pairs of colours that change places when the board is flipped left to right, and about its diagonal. -/
  (leftRight diagonal : List (Nat × Nat))

/-- Where a cell goes if the board is flipped top to bottom, left to right, and about its diagonal. -/
def Board.move (b : Board) (down across diagonal : Bool) (cell : Nat) : Nat :=
  let r := if down then b.rows - 1 - cell / b.columns else cell / b.columns
  let c := if across then b.columns - 1 - cell % b.columns else cell % b.columns
  if diagonal then c * b.columns + r else r * b.columns + c

def swapped (pairs : List (Nat × Nat)) (colour : Nat) : Nat :=
  ((pairs ++ pairs.map Prod.swap).lookup colour).getD colour

/-- What those flips make of a colour. The one from top to bottom is made of the other two. -/
def Board.recolour (b : Board) (down across diagonal : Bool) (colour : Nat) : Nat :=
  let steps := (if down then [b.diagonal, b.leftRight, b.diagonal] else []) ++
    (if across then [b.leftRight] else []) ++ (if diagonal then [b.diagonal] else [])
  steps.foldl (fun c pairs => swapped pairs c) colour

/-- The cells' colours, perhaps numbered by first appearance, and then a number for each chosen object, in order. -/
def Board.image (b : Board) (move recolour : Nat → Nat) (x : List Nat) : List Nat :=
  let colours := (sortBy (move ·.2) (x.take (b.rows * b.columns)).zipIdx).map (recolour ·.1)
  let inOrder := colours.eraseDups
  let renamed := colours.map fun c => if b.holes.contains c then 0 else 1 + inOrder.idxOf c
  let chosen := (b.objects.zip (x.drop (b.rows * b.columns))).filter fun (object, c) => object.colour == c
  let moved := chosen.map fun (object, _) => object.kind + b.objects.length * (object.places.map (2 ^ move ·)).sum
  (if b.renames then renamed else colours) ++ sortBy id moved

def Board.images (b : Board) (x : List Nat) : List (List Nat) :=
  let flips := if b.turns then [false, true] else [false]
  flips.flatMap fun down => flips.flatMap fun across =>
    (if b.rows = b.columns then flips else [false]).map fun diagonal =>
    b.image (b.move down across diagonal) (b.recolour down across diagonal) x

end Prover
