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
    unfold Context.entry at entry
    cases low : Nat.ble (l / 2) (Context.of T declarations).last <;> rw [low] at entry
    · exact Index.mem_of_first entry
    · cases entry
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
abbrev Falsified := Keys

def Falsified.In (F : Falsified) (a : Assignment) : Prop := ∀ l ∈ F.members, holds a l = false

variable {Γ : Context P} {x : List Nat} {a : Assignment} {F : Falsified}

theorem Falsified.In.fails (h : F.In a) {l : Lit} (has : F.has l = true) : holds a l = false := h l (F.mem.1 has)

theorem Falsified.In.denies (h : F.In a) {l : Lit} (has : F.has (neg l) = true) : holds a l = true := by
  simpa using h.fails has

/-- Only the terms that are not known to be false can add to a sum. -/
theorem Falsified.In.weigh_le (h : F.In a) (terms : List Term) :
    weightWhere (holds a) terms ≤ weightWhere (!F.has ·) terms :=
  weightWhere_mono (terms := terms) fun l is_true => by
    cases has : F.has l
    · rfl
    · exact (h.fails has).symm.trans is_true

def Context.suppose (Γ : Context P) (clause : List Lit) : Falsified := .of (Γ.falsity :: clause)

theorem Model.suppose (M : Model Γ x a) {clause : List Lit} (h : ¬ Satisfies a clause) : (Γ.suppose clause).In a := by
  simpa [Falsified.In, Context.suppose, Keys.of, Tables.falsity, M.truth, Satisfies] using h

end Prover
