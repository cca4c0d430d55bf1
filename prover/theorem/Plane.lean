/-! # Connected sets of cells in the plane

Everything here comes from one device. A *ray* runs straight up from a point, and a set of cells is *parted* along some
rays if its cells can be put on two sides, so that adjacent ones differ exactly where a ray passes between them. The
ray's foot can be moved along any path that the set does not cross, by changing the side of the cells that the ray
sweeps over. Where no ray is left, a connected set lies all on one side.
-/

namespace Plane

/-- A set of cells, by row and column. -/
abbrev Cells := Nat → Nat → Prop

/-- Adjacent cells of `S` are on different sides exactly if they are in one row, and `ray` has the left one. -/
def Parted (S ray side : Cells) : Prop :=
  (∀ i j, S i j → S i (j + 1) → (¬ ray i j ↔ (side i j ↔ side i (j + 1)))) ∧
  (∀ i j, S i j → S (i + 1) j → (side i j ↔ side (i + 1) j))

/-- The set is in one piece: what its adjacent cells agree on, all its cells agree on. -/
def Whole (S : Cells) : Prop :=
  ∀ side : Cells, (∀ i j, S i j → S i (j + 1) → (side i j ↔ side i (j + 1))) →
    (∀ i j, S i j → S (i + 1) j → (side i j ↔ side (i + 1) j)) → ∀ i j k l, S i j → S k l → (side i j ↔ side k l)

/-- The cells that are in just one of the two sets. -/
def Either (A B : Cells) : Cells := fun i j => ¬ (A i j ↔ B i j)

/-- It runs up the right side of column `c`, from the top of row `r`. -/
def Ray (r c : Nat) : Cells := fun i j => j = c ∧ i < r

/-! ## Walls

A wall runs along the sides of cells, and never between two cells of the set. The point `(r, c)` is the bottom right
corner of the cell `(r - 1, c)`, so its ray is `Ray r c`. -/

/-- What follows if a wall leads from the top to this point, and touches no other border. -/
def Reached (S : Cells) (columns r c : Nat) : Prop :=
  ∃ side, Parted S (Ray r c) side ∧ ∀ i, ¬ side i 0 ∧ ¬ side i (columns - 1)

end Plane
