import Checker.Walls
import Plane.Crossing

/-! # The crossing rule

On a plane grid, two connected colours do not alternate round the border, or round a 2×2 square. -/

namespace Prover
variable {P : Problem} {Γ : Context P} {x : List Nat} {a : Assignment} {F : Falsified}

/-- Two connected colours on a board. -/
structure Rivals where
  (rows columns first second firstConstraint secondConstraint : Nat)
  deriving DecidableEq

namespace Rivals
variable (R : Rivals)

def board (colour : Nat) : Side := ⟨colour, R.rows, R.columns, 0⟩

def areValid (Γ : Context P) : Bool :=
  Γ.isConnected R.firstConstraint R.first && Γ.isConnected R.secondConstraint R.second && R.first != R.second &&
  2 ≤ R.rows && 2 ≤ R.columns && (R.board 0).holdsGraph P

/-- The cell that is so many steps clockwise round the border. -/
def ring (steps : Nat) : Nat × Nat :=
  let bottom := R.rows - 1
  let right := R.columns - 1
  if steps ≤ right then (0, steps) else if steps ≤ right + bottom then (steps - right, right)
  else if steps ≤ 2 * right + bottom then (bottom, 2 * right + bottom - steps) else (2 * right + 2 * bottom - steps, 0)

def length : Nat := 2 * (R.columns - 1) + 2 * (R.rows - 1)

theorem ring_onBorder {t : Nat} (h : t < R.length) :
    Plane.OnBorder (R.rows - 1) (R.columns - 1) t (R.ring t).1 (R.ring t).2 := by
  simp only [length, ring] at h ⊢
  generalize R.rows - 1 = bottom, R.columns - 1 = right at h ⊢
  split
  · exact .inl (by simpa)
  split
  · exact .inr (.inl ⟨rfl, by omega⟩)
  split
  · exact .inr (.inr (.inl ⟨rfl, by omega⟩))
  · exact .inr (.inr (.inr ⟨rfl, by omega⟩))

/-- Do the false literals show that one of these cells has the colour? -/
def oneHas (Γ : Context P) (F : Falsified) (cells : List (Nat × Nat)) (colour : Nat) : Bool :=
  let board := R.board colour
  (cells.all fun p => p.1 < R.rows && p.2 < R.columns && board.place (board.cell p.1 p.2) == p) &&
  Γ.oneHas F (cells.map fun p => board.cell p.1 p.2) colour

end Rivals

inductive Crossing
  | square (top left : Nat)
  | border (i j : Nat)

def Crossing.check (Γ : Context P) (F : Falsified) (R : Rivals) : Crossing → Bool
  | .square r c =>
    R.oneHas Γ F [(r, c)] R.first && R.oneHas Γ F [(r, c + 1)] R.second &&
    R.oneHas Γ F [(r + 1, c + 1)] R.first && R.oneHas Γ F [(r + 1, c)] R.second
  | .border i j =>
    let stretch (start stop : Nat) := (List.range' start (stop - start)).map R.ring
    i < j && j < R.length && R.oneHas Γ F (stretch 0 i) R.first && R.oneHas Γ F (stretch i (i + 1)) R.second &&
    R.oneHas Γ F (stretch j (j + 1)) R.first && R.oneHas Γ F (stretch (j + 1) R.length) R.second

open Plane in
theorem Crossing.sound (M : Model Γ x a) (falsified : F.In a) {R : Rivals} (valid : R.areValid Γ = true)
    {crossing : Crossing} (h : crossing.check Γ F R = true) : False := by
  simp only [Rivals.areValid, Bool.and_eq_true, bne_iff_ne, decide_eq_true_eq] at valid
  obtain ⟨⟨⟨⟨⟨first, second⟩, differ⟩, high⟩, wide⟩, drawn⟩ := valid
  have apart : Apart ((R.board R.first).Cells x) ((R.board R.second).Cells x) :=
    ⟨Side.whole (s := R.board R.first) drawn (Tables.onePiece M.solution first),
      Side.whole (s := R.board R.second) drawn (Tables.onePiece M.solution second),
      fun _ _ one other => differ (Option.some.inj (one.2.2.2.symm.trans other.2.2.2))⟩
  have some : ∀ {cells colour}, R.oneHas Γ F cells colour = true → ∃ p ∈ cells, (R.board colour).Cells x p.1 p.2 := by
    intro cells colour h
    simp only [Rivals.oneHas, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, beq_iff_eq] at h
    obtain ⟨_, member, has⟩ := M.oneHas falsified h.2
    obtain ⟨p, listed, rfl⟩ := List.mem_map.1 member
    exact ⟨p, listed, (h.1 p listed).1.1, (h.1 p listed).1.2, (h.1 p listed).2, has⟩
  cases crossing <;> simp only [check, Bool.and_eq_true, decide_eq_true_eq] at h
  case square =>
    have only : ∀ {r c colour}, R.oneHas Γ F [(r, c)] colour = true → (R.board colour).Cells x r c :=
      fun h => by simpa using some h
    exact apart.no_square (only h.1.1.1) (only h.1.1.2) (only h.1.2) (only h.2)
  case border i j =>
    have stretch : ∀ {start stop colour}, R.oneHas Γ F ((List.range' start (stop - start)).map R.ring) colour = true →
        stop ≤ R.length → ∃ t, start ≤ t ∧ t < stop ∧
            AtBorder ((R.board colour).Cells x) (R.rows - 1) (R.columns - 1) t := by
      intro start stop colour h short
      obtain ⟨_, member, has⟩ := some h
      obtain ⟨t, listed, rfl⟩ := List.mem_map.1 member
      rw [List.mem_range'_1] at listed
      exact ⟨t, listed.1, by omega, _, _, R.ring_onBorder (by omega), has⟩
    obtain ⟨⟨⟨⟨⟨_, _⟩, one⟩, two⟩, three⟩, four⟩ := h
    obtain ⟨_, _, _, one⟩ := stretch one (by omega)
    obtain ⟨_, _, _, two⟩ := stretch two (by omega)
    obtain ⟨_, _, _, three⟩ := stretch three (by omega)
    obtain ⟨_, _, _, four⟩ := stretch four (by omega)
    refine apart.no_alternation (by omega) (by omega) (fun i j h => ?_) (by omega) one two three four
    have : i < R.rows ∧ j < R.columns := h.elim (fun h => ⟨h.1, h.2.1⟩) (fun h => ⟨h.1, h.2.1⟩)
    omega

def byCrossing (Γ : Context P) (rivals : Index Rivals) (F : Falsified) (reason : Nat × Crossing) : Bool :=
  (rivals.first reason.1).any (reason.2.check Γ F)

theorem byCrossing_sound {s : Scope} {rivals : List Rivals} (valid : rivals.all (·.areValid Γ) = true) :
    Sound Γ s (byCrossing Γ (.ofList rivals)) :=
  fun has falsified checked => (Option.any_eq_true _ _ |>.1 checked).elim fun _ c =>
    Crossing.sound has.toModel falsified (passes valid c.1 :) c.2

end Prover
