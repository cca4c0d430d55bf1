import Checker.Numbering
import Plane

/-! # What the later variables mean

Given a solution, the declarations fix the value of every variable, because each depends only on those of lower rank. -/

namespace Prover

/-- A colour on a board that has been turned clockwise so many times. -/
structure Side where (colour rows columns turns : Nat)
  deriving DecidableEq

namespace Side
variable (s : Side)

def height : Nat := if s.turns % 2 = 0 then s.rows else s.columns
def width : Nat := if s.turns % 2 = 0 then s.columns else s.rows

/-- The vertex in this row and column of the turned board. -/
def cell (i j : Nat) : Nat :=
  match s.turns with
  | 0 => i * s.columns + j
  | 1 => (s.rows - 1 - j) * s.columns + i
  | 2 => (s.rows - 1 - i) * s.columns + (s.columns - 1 - j)
  | _ => j * s.columns + (s.columns - 1 - i)

def place (v : Nat) : Nat × Nat :=
  match s.turns with
  | 0 => (v / s.columns, v % s.columns)
  | 1 => (v % s.columns, s.rows - 1 - v / s.columns)
  | 2 => (s.rows - 1 - v / s.columns, s.columns - 1 - v % s.columns)
  | _ => (s.columns - 1 - v % s.columns, v / s.columns)

/-- The cells that have the colour. That `place` undoes `cell` is tested where it is needed, and so is not proved. -/
def Cells (x : List Nat) : Plane.Cells := fun i j =>
  i < s.height ∧ j < s.width ∧ s.place (s.cell i j) = (i, j) ∧ x[s.cell i j]? = some s.colour

end Side

/-- Each vertex of the colour but the first has a neighbour of that colour with a smaller depth. -/
def IsDepth (P : Problem) (x : List Nat) (colour : Nat) (depth : Nat → Nat) : Prop :=
  ∀ v, x[v]? = some colour → depth v < (List.range x.length).countP (x[·]? == some colour) ∧
    ((∃ u < v, x[u]? = some colour) → ∃ u, P.Edge v u ∧ x[u]? = some colour ∧ depth u < depth v)

noncomputable def depthIn (P : Problem) (x : List Nat) (colour : Nat) : Nat → Nat :=
  Classical.epsilon (IsDepth P x colour)

inductive Meaning
  | atLeast (least : Int) (terms : List Term)
  | wall (side : Side) (r c : Nat)
  | digit (colour vertex place : Nat)
  deriving DecidableEq

def Meaning.Holds (P : Problem) (x : List Nat) (a : Assignment) : Meaning → Prop
  | .atLeast least terms => least ≤ weigh a terms
  | .wall side r c => Plane.Reached (side.Cells x) side.width r c
  | .digit colour vertex place => (depthIn P x colour vertex).testBit place = true

/-- A variable, its rank from 1, and its meaning. -/
abbrev Declaration := Nat × Nat × Meaning

structure Context (P : Problem) extends Tables P where
  declared : Index (Nat × Meaning)

variable {P : Problem}

def Context.of (T : Tables P) (declarations : List Declaration) : Context P := ⟨T, .of declarations⟩

namespace Context
variable (Γ : Context P)

def entry (v : Nat) : Option (Nat × Meaning) := bif Nat.ble v Γ.last then none else Γ.declared.first v
def rank (v : Nat) : Nat := ((Γ.entry v).map (·.1)).getD 0

/-- Of a positive literal. -/
def meaning (l : Lit) : Option Meaning := bif Nat.beq (l % 2) 0 then (Γ.entry (l / 2)).map (·.2) else none

def isFounded (d : Declaration) : Bool :=
  match d.2.2 with
  | .atLeast _ terms => terms.all fun t => Nat.blt (Γ.rank (t.2 / 2)) d.2.1
  | _ => true

open Classical in
noncomputable def value (x : List Nat) (base : Assignment) (v : Nat) : Bool :=
  match Γ.entry v with
  | some entry => decide (entry.2.Holds P x fun u => if _h : Γ.rank u < Γ.rank v then value x base u else false)
  | none => base v
termination_by Γ.rank v

end Context

/-- `x` is a solution, and under `a` every variable says what it means of `x`. -/
structure Model (Γ : Context P) (x : List Nat) (a : Assignment) : Prop extends Spells Γ.toTables x a where
  solution : P.Solution x
  means : ∀ {l m}, Γ.meaning l = some m → (holds a l = true ↔ m.Holds P x a)

theorem exists_model (T : Tables P) {declarations : List Declaration} {x : List Nat} {base : Assignment}
    (founded : declarations.all (Context.of T declarations).isFounded = true) (solution : P.Solution x)
    (spelling : ∀ a : Assignment, (∀ v ≤ T.last, a v = base v) → Spells T x a) :
    ∃ a, (∀ v ≤ T.last, a v = base v) ∧ Model (.of T declarations) x a := by
  generalize made : Context.of T declarations = Γ at founded
  have tables : Γ.toTables = T := made ▸ rfl
  have same : ∀ v ≤ T.last, Γ.value x base v = base v := fun v low => by
    rw [Context.value]; simp [Context.entry, tables, Nat.ble_eq_true_of_le low]
  refine ⟨_, same, tables ▸ spelling _ same, solution, fun {l m} found => ?_⟩
  obtain ⟨even, rank, entry⟩ : l % 2 = 0 ∧ ∃ rank, Γ.entry (l / 2) = some (rank, m) := by
    cases h : Nat.beq (l % 2) 0 <;> simp_all [Context.meaning]
  have listed : (l / 2, rank, m) ∈ declarations := by
    subst made
    exact Index.mem_of_first (by unfold Context.entry at entry; grind [Context.of])
  have lower := List.all_eq_true.1 founded _ listed
  have own : Γ.rank (l / 2) = rank := by simp [Context.rank, entry]
  rw [holds, Context.value, entry]
  cases m with
  | atLeast least terms =>
    simp only [Context.isFounded, List.all_eq_true, Nat.blt_eq] at lower
    simp only [even, Meaning.Holds, own]
    rw [weigh_congr (b := Γ.value x base) fun t member => by simp [lower t member]]
    simp
  | _ => simp only [even, beq_self_eq_true, beq_true, decide_eq_true_eq]; rfl

/-! ## A clause that is supposed false -/

/-- Every rule argues by contradiction. It is handed the literals that would be false if the clause were. -/
structure Falsified where
  literals : List Lit
  index : Index Unit
  mem : ∀ {l}, index.has l = true ↔ l ∈ literals

def Falsified.of (literals : List Lit) : Falsified := ⟨literals, .ofKeys literals, Index.has_ofKeys⟩

def Falsified.has (F : Falsified) (l : Lit) : Bool := F.index.has l

def Falsified.In (F : Falsified) (a : Assignment) : Prop := ∀ l ∈ F.literals, holds a l = false

variable {Γ : Context P} {x : List Nat} {a : Assignment} {F : Falsified}

theorem Falsified.In.fails (h : F.In a) {l : Lit} (has : F.has l = true) : holds a l = false := h l (F.mem.1 has)

theorem Falsified.In.denies (h : F.In a) {l : Lit} (has : F.has (neg l) = true) : holds a l = true := by
  simpa using h.fails has

def Context.suppose (Γ : Context P) (clause : List Lit) : Falsified := .of (Γ.falsity :: clause)

theorem Model.suppose (M : Model Γ x a) {clause : List Lit} (h : ¬ Satisfies a clause) : (Γ.suppose clause).In a := by
  simpa [Falsified.In, Context.suppose, Falsified.of, Tables.falsity, M.truth, Satisfies] using h

/-- Do the false literals show that one of these vertices has the colour, outright or by a variable defined on them? -/
def Context.oneHas (Γ : Context P) (F : Falsified) (vertices : List Nat) (colour : Nat) : Bool :=
  let literals := Index.ofKeys (vertices.map (Γ.literal · colour))
  F.literals.any fun l => literals.has (neg l) ||
    match Γ.meaning (neg l) with
    | some (.atLeast least terms) => 1 ≤ least && terms.all (literals.has ·.2)
    | _ => false

theorem Model.oneHas (M : Model Γ x a) (falsified : F.In a) {vertices : List Nat} {colour : Nat}
    (h : Γ.oneHas F vertices colour = true) : ∃ v ∈ vertices, x[v]? = some colour := by
  suffices ∃ l ∈ vertices.map (Γ.literal · colour), holds a l = true by
    obtain ⟨_, member, is_true⟩ := this
    obtain ⟨v, listed, rfl⟩ := List.mem_map.1 member
    exact ⟨v, listed, (M.literal _ _).1 is_true⟩
  simp only [Context.oneHas, List.any_eq_true, Bool.or_eq_true, Index.has_ofKeys] at h
  generalize vertices.map _ = literals at h
  obtain ⟨l, member, h⟩ := h
  have is_true : holds a (neg l) = true := by simp [falsified l member]
  rcases h with listed | defined
  · exact ⟨_, listed, is_true⟩
  split at defined
  next least terms found =>
    simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Index.has_ofKeys] at defined
    have : least ≤ weigh a terms := (M.means found).1 is_true
    have some : ∀ terms, 0 < weigh a terms → ∃ t ∈ terms, holds a t.2 = true := fun terms => by
      induction terms <;> grind [weigh]
    obtain ⟨t, member, is_true⟩ := some terms (by omega)
    exact ⟨_, defined.2 t member, is_true⟩
  · cases defined

end Prover
