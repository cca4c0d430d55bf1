import Checker.Cuts
import Plane.Walls

/-! # The wall rule

A wall is a path along the sides of cells that crosses no edge in use. It must not cut its colour in two. The point
`(r, c)` is the bottom right corner of the cell `(r - 1, c)`, once the board is turned to put the wall's side on top. -/

namespace Prover
variable {P : Problem} {Γ : Context P} {x : List Nat} {a : Assignment} {F : Falsified}

/-- Do the false literals show that one of these vertices has the colour, outright or by a variable defined on them? -/
def Context.oneHas (Γ : Context P) (F : Falsified) (vertices : List Nat) (colour : Nat) : Bool :=
  let literals := Keys.of (vertices.map (Γ.literal · colour))
  F.members.any fun l => literals.has (neg l) ||
    match Γ.meaning (neg l) with
    | some (.atLeast least terms) => 1 ≤ least && terms.all (literals.has ·.2)
    | _ => false

theorem Model.oneHas (M : Model Γ x a) (falsified : F.In a) {vertices : List Nat} {colour : Nat}
    (h : Γ.oneHas F vertices colour = true) : ∃ v ∈ vertices, x[v]? = some colour := by
  suffices ∃ l ∈ vertices.map (Γ.literal · colour), holds a l = true by
    obtain ⟨_, member, is_true⟩ := this
    obtain ⟨v, listed, rfl⟩ := List.mem_map.1 member
    exact ⟨v, listed, (M.literal _ _).1 is_true⟩
  simp only [Context.oneHas, List.any_eq_true, Bool.or_eq_true, Keys.has_of] at h
  generalize vertices.map _ = literals at h
  obtain ⟨l, member, h⟩ := h
  have is_true : holds a (neg l) = true := by simp [falsified l member]
  rcases h with listed | defined
  · exact ⟨_, listed, is_true⟩
  split at defined
  next least terms found =>
    simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Keys.has_of] at defined
    have : least ≤ weigh a terms := (M.means found).1 is_true
    have some : ∀ terms, 0 < weigh a terms → ∃ t ∈ terms, holds a t.2 = true := fun terms => by
      induction terms <;> grind [weigh]
    obtain ⟨t, member, is_true⟩ := some terms (by omega)
    exact ⟨_, defined.2 t member, is_true⟩
  · cases defined

namespace Side
variable (s : Side)

def isPlaced (v : Nat) : Bool :=
  Nat.blt (s.place v).1 s.height && Nat.blt (s.place v).2 s.width && Nat.beq (s.cell (s.place v).1 (s.place v).2) v

def areBeside (p q : Nat × Nat) : Bool :=
  Nat.beq p.1 q.1 && Nat.beq (p.2 + 1) q.2 || Nat.beq p.2 q.2 && Nat.beq (p.1 + 1) q.1

/-- Does every edge join two adjacent cells? -/
def holdsGraph (P : Problem) : Bool :=
  P.edges.all fun e => s.isPlaced e.1 && s.isPlaced e.2 &&
    (areBeside (s.place e.1) (s.place e.2) || areBeside (s.place e.2) (s.place e.1))

variable {s}

theorem cells_of_placed {v : Nat} (h : s.isPlaced v = true) (has : x[v]? = some s.colour) :
    s.Cells x (s.place v).1 (s.place v).2 := by
  simp only [isPlaced, Bool.and_eq_true, Nat.blt_eq, Nat.beq_eq] at h
  exact ⟨h.1.1, h.1.2, by rw [h.2], by rwa [h.2]⟩

theorem whole (drawn : s.holdsGraph P = true) (piece : OnePiece P.Edge (x[·]? = some s.colour)) :
    Plane.Whole (s.Cells x) := by
  intro side across down i j k l start stop
  simp only [holdsGraph, List.all_eq_true, Bool.and_eq_true, Bool.or_eq_true] at drawn
  have step : ∀ p q : Nat × Nat, areBeside p q = true → s.Cells x p.1 p.2 → s.Cells x q.1 q.2 →
      (side p.1 p.2 ↔ side q.1 q.2) := by
    simp only [areBeside, Bool.and_eq_true, Bool.or_eq_true, Nat.beq_eq, Prod.forall]
    rintro i j _ _ (⟨rfl, rfl⟩ | ⟨rfl, rfl⟩)
    · exact across i j
    · exact down i j
  have edge : ∀ {u v}, (u, v) ∈ P.edges → x[u]? = some s.colour → x[v]? = some s.colour →
      (side (s.place u).1 (s.place u).2 ↔ side (s.place v).1 (s.place v).2) := fun listed one other =>
    have ⟨placed, beside⟩ := drawn _ listed
    have one := cells_of_placed placed.1 one
    have other := cells_of_placed placed.2 other
    beside.elim (step _ _ · one other) (step _ _ · other one |>.symm)
  have spread : ∀ v, Joined P.Edge (x[·]? = some s.colour) (s.cell i j) v →
      x[v]? = some s.colour ∧ (side i j ↔ side (s.place v).1 (s.place v).2) := by
    intro v path
    induction path with
    | start => exact ⟨start.2.2.2, by rw [start.2.2.1]⟩
    | step _ next has ih => exact ⟨has, ih.2.trans (next.elim (edge · ih.1 has) (edge · has ih.1 |>.symm))⟩
  simpa only [stop.2.2.1] using (spread _ (piece _ _ start.2.2.2 stop.2.2.2)).2

end Side

/-- One of the four sides that a `walls` line declares. Its first and last column must hold the colour. -/
structure Walls extends Side where
  (constraint first : Nat)
  (left right : Anchor)

namespace Walls
variable (w : Walls)

def inColumn (j v : Nat) : Bool := w.isPlaced v && Nat.beq (w.place v).2 j

def isValid (Γ : Context P) : Bool :=
  Γ.isConnected w.constraint w.colour && w.holdsGraph P &&
  Γ.isAnchored (Γ.suppose []) w.colour (w.inColumn 0) w.left &&
  Γ.isAnchored (Γ.suppose []) w.colour (w.inColumn (w.width - 1)) w.right

/-- The literal of an inner point. -/
def reached (r c : Nat) : Lit := 2 * (w.first + (r - 1) * (w.width - 1) + c)

def means (Γ : Context P) (r c : Nat) : Bool := Γ.meaning (w.reached r c) == some (.wall w.toSide r c)

/-- The cells of a column, down to this row. -/
def above (r j : Nat) : List Nat :=
  ((List.range (r + 1)).map (w.cell · j)).filter fun v => w.inColumn j v && Nat.ble (w.place v).1 r

end Walls

inductive Heading | down | up | right | left

/-- Were the clause false, a wall would step to a point that is said to have none, or come out across the colour. -/
def checkWall (Γ : Context P) (F : Falsified) (w : Walls) (r c : Nat) (heading : Heading) : Bool :=
  let isOpen (i j k l : Nat) := Γ.isUnused F (Γ.deniedPairs F) w.colour (w.cell i j) (w.cell k l)
  let isBare (r c : Nat) := w.means Γ r c && F.has (w.reached r c)
  Nat.blt (c + 1) w.width && (Nat.beq r 0 || w.means Γ r c && F.has (neg (w.reached r c))) &&
  match heading, r, c with
  | .down, r, c => isOpen r c r (c + 1) && (Nat.beq (r + 1) w.height || isBare (r + 1) c)
  | .up, r + 1, c => isOpen r c r (c + 1) && isBare r c
  | .right, r + 1, c => isOpen r (c + 1) (r + 1) (c + 1) &&
    if c + 2 = w.width then Γ.oneHas F (w.above r (c + 1)) w.colour else isBare (r + 1) (c + 1)
  | .left, r + 1, c + 1 => isOpen r (c + 1) (r + 1) (c + 1) && isBare (r + 1) c
  | .left, r + 1, 0 => isOpen r 0 (r + 1) 0 && Γ.oneHas F (w.above r 0) w.colour
  | _, _, _ => false

open Plane in
theorem checkWall_sound (M : Model Γ x a) (falsified : F.In a) {w : Walls} (valid : w.isValid Γ = true) {r c : Nat}
    {heading : Heading} (h : checkWall Γ F w r c heading = true) : False := by
  simp only [Walls.isValid, Bool.and_eq_true] at valid
  have whole := Side.whole valid.1.1.2 (Tables.onePiece M.solution valid.1.1.1)
  have cell : ∀ {j v}, w.inColumn j v = true → x[v]? = some w.colour → w.Cells x (w.place v).1 j := fun h has => by
    simp only [Walls.inColumn, Bool.and_eq_true, Nat.beq_eq] at h
    exact h.2 ▸ Side.cells_of_placed h.1 has
  have nothing := M.suppose (clause := []) (by simp [Satisfies])
  obtain ⟨_, in_first, has_first⟩ := M.isAnchored nothing valid.1.2
  obtain ⟨_, in_last, has_last⟩ := M.isAnchored nothing valid.2
  have left := cell in_first has_first
  have right := cell in_last has_last
  have gap : ∀ {i j k l}, Γ.isUnused F (Γ.deniedPairs F) w.colour (w.cell i j) (w.cell k l) = true →
      ¬ (w.Cells x i j ∧ w.Cells x k l) := fun h both => M.isUnused falsified h ⟨both.1.2.2.2, both.2.2.2.2⟩
  have means : ∀ {r c}, w.means Γ r c = true → (holds a (w.reached r c) = true ↔ Reached (w.Cells x) w.width r c) :=
    fun h => M.means (beq_iff_eq.1 h)
  have bare : ∀ {r c}, w.means Γ r c = true ∧ F.has (w.reached r c) = true → ¬ Reached (w.Cells x) w.width r c :=
    fun h => by simp [← means h.1, falsified.fails h.2]
  have corner : ∀ {r j}, Γ.oneHas F (w.above r j) w.colour = true → ∃ i ≤ r, w.Cells x i j := fun h => by
    obtain ⟨v, member, has⟩ := M.oneHas falsified h
    simp only [Walls.above, List.mem_filter, Bool.and_eq_true, Nat.ble_eq] at member
    exact ⟨_, member.2.2, cell member.2.1 has⟩
  simp only [checkWall, Bool.and_eq_true, Bool.or_eq_true, Nat.blt_eq, Nat.beq_eq] at h
  obtain ⟨⟨inner, start⟩, h⟩ := h
  replace start : Reached (w.Cells x) w.width r c :=
    start.elim (· ▸ .top c) fun h => (means h.1).1 (falsified.denies h.2)
  split at h <;> simp only [Bool.and_eq_true, Bool.or_eq_true, Nat.beq_eq, Bool.false_eq_true] at h
  · have next := (Reached.down (gap h.1)).1 start
    exact h.2.elim (fun last => Reached.not_bottom whole (fun _ _ h => h.1) inner left right (last ▸ next))
      (bare · next)
  · exact bare h.2 ((Reached.down (gap h.1)).2 start)
  · obtain ⟨isOpen, h⟩ := h
    split at h
    next last =>
      obtain ⟨_, above, has⟩ := corner h
      exact Reached.not_right whole (fun _ _ h => last ▸ h.2.1) (gap isOpen) above has left (last ▸ start)
    next => exact bare (by simpa using h) ((Reached.across (by omega) (gap isOpen)).1 start)
  · exact bare h.2 ((Reached.across inner (gap h.1)).2 start)
  · obtain ⟨_, above, has⟩ := corner h.2
    exact Reached.not_left whole inner (gap h.1) above has right start

/-- The reason names a side, a point and a heading. -/
def byWall (Γ : Context P) (walls : Index Walls) (F : Falsified) (reason : Nat × Nat × Nat × Heading) : Bool :=
  (walls.first reason.1).any (checkWall Γ F · reason.2.1 reason.2.2.1 reason.2.2.2)

theorem byWall_sound {s : Scope} {walls : List Walls} (valid : walls.all (·.isValid Γ) = true) :
    Sound Γ s (byWall Γ (.ofList walls)) :=
  fun has falsified checked => (Option.any_eq_true _ _ |>.1 checked).elim fun _ c =>
    checkWall_sound has.toModel falsified (passes valid c.1 :) c.2

end Prover
