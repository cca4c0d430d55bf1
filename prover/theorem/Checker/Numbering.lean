import Checker.Solutions
import Checker.Literals

/-! # The colour variables

The format numbers them. In vertex order, a vertex with two colours takes one variable, which is true for the second. A
vertex with more takes one for each, and any other takes none. The next variable is always true. -/

namespace Prover

/-- The colour that each of a vertex's variables stands for. -/
def namedIn : List Nat → List Nat
  | [_] => []
  | [_, second] => [second]
  | domain => domain

/-- Each vertex's first variable, and its domain. -/
def layOut : Nat → List (List Nat) → List (Nat × List Nat)
  | _, [] => []
  | start, domain :: rest => (start, domain) :: layOut (Nat.add start (namedIn domain).length) rest

def variablesIn (domains : List (List Nat)) : Nat := (domains.map fun domain => (namedIn domain).length).sum

def literalIn (truth : Lit) (first : Nat) (colour : Nat) : List Nat → Lit
  | [only] => bif Nat.beq colour only then truth else neg truth
  | [one, other] =>
    bif Nat.beq colour other then 2 * first else bif Nat.beq colour one then 2 * first + 1 else neg truth
  | domain => bif domain.contains colour then 2 * (first + domain.idxOf colour) else neg truth

/-- A problem, ready to be looked up. -/
structure Tables (P : Problem) where
  graph : Graph P
  vertices : Nat
  /-- The variable that is always true. -/
  last : Nat
  layout : Index (Nat × List Nat)
  constraints : Index Constraint
  vertices_eq : vertices = P.domains.length
  last_eq : last = 1 + variablesIn P.domains
  layout_eq : layout = .ofList (layOut 1 P.domains)
  constraints_eq : constraints = .ofList P.constraints

def Tables.of (P : Problem) : Tables P := ⟨.of P, _, _, _, _, rfl, rfl, rfl, rfl⟩

variable {P : Problem}

namespace Tables
variable (T : Tables P)

def truth : Lit := 2 * T.last
def falsity : Lit := neg T.truth
def domain (v : Nat) : List Nat := ((T.layout.first v).map (·.2)).getD []

/-- It says that this vertex has this colour. -/
def literal (v colour : Nat) : Lit :=
  match T.layout.first v with
  | some entry => literalIn T.truth entry.1 colour entry.2
  | none => T.falsity

def terms (statements : List Statement) : List Term :=
  statements.map fun s =>
    (s.weight, bif s.affirmed then T.literal s.vertex s.colour else neg (T.literal s.vertex s.colour))

def isConnected (position colour : Nat) : Bool :=
  match T.constraints.first position with
  | some (.connected c) => Nat.beq c colour
  | _ => false

theorem domain_eq (v : Nat) : T.domain v = P.domains[v]?.getD [] := by
  have : ∀ start, (layOut start P.domains).map (·.2) = P.domains := by
    generalize P.domains = domains; induction domains <;> simp_all [layOut]
  rw [domain, T.layout_eq, Index.first_ofList, ← List.getElem?_map, this]

theorem meets {T : Tables P} {x : List Nat} {position : Nat} {k : Constraint} (solution : P.Solution x)
    (h : T.constraints.first position = some k) : P.Meets x k :=
  solution.2.2 k (List.mem_of_getElem? (by simpa [T.constraints_eq] using h))

theorem onePiece {T : Tables P} {x : List Nat} {position colour : Nat} (solution : P.Solution x)
    (h : T.isConnected position colour = true) : OnePiece P.Edge (x[·]? = some colour) := by
  unfold isConnected at h
  split at h
  next found => cases Nat.eq_of_beq_eq_true h; exact meets solution found
  · cases h

end Tables

/-- The assignment gives the colour variables their values in the colouring `x`. -/
structure Spells (T : Tables P) (x : List Nat) (a : Assignment) : Prop where
  truth : holds a T.truth = true
  literal : ∀ v c, holds a (T.literal v c) = true ↔ x[v]? = some c

theorem Spells.weigh {T : Tables P} {x : List Nat} {a : Assignment} (h : Spells T x a) (statements : List Statement) :
    weigh a (T.terms statements) = total x statements := by
  induction statements with
  | nil => rfl
  | cons s rest ih =>
    have := h.literal s.vertex s.colour
    simp only [Tables.terms, total, List.map_cons, List.sum_cons, Prover.weigh] at ih ⊢
    cases s.affirmed <;> simp [ih] <;> grind

theorem exists_values (domains : List (List Nat)) : ∀ (start : Nat) (colour : Nat → Option Nat), ∃ a : Assignment,
    a (start + variablesIn domains) = true ∧ ∀ v first domain, (layOut start domains)[v]? = some (first, domain) →
      domains[v]? = some domain ∧ start ≤ first ∧ ∀ k c, (namedIn domain)[k]? = some c →
        first + k < start + variablesIn domains ∧ (a (first + k) = true ↔ colour v = some c) := by
  induction domains with
  | nil => exact fun _ _ => ⟨fun _ => true, rfl, by simp [layOut]⟩
  | cons own rest ih =>
    intro start colour
    obtain ⟨a, last, later⟩ := ih (start + (namedIn own).length) fun v => colour (v + 1)
    have size : variablesIn (own :: rest) = (namedIn own).length + variablesIn rest := by simp [variablesIn]
    refine ⟨fun i => if i < start + (namedIn own).length then colour 0 == (namedIn own)[i - start]? else a i,
      by grind, fun v first domain entry => ?_⟩
    cases v with
    | zero => simp only [layOut] at entry; grind
    | succ v => have := later v first domain (by simpa [layOut] using entry); grind

/-- There are values for the colour variables that spell the solution, whatever becomes of the later variables. -/
theorem exists_spelling (T : Tables P) {x : List Nat} (solution : P.Solution x) :
    ∃ base : Assignment, ∀ a : Assignment, (∀ v ≤ T.last, a v = base v) → Spells T x a := by
  obtain ⟨base, last, values⟩ := exists_values P.domains 1 (x[·]?)
  refine ⟨base, fun a same => ?_⟩
  have truth : holds a T.truth = true := by rw [Tables.truth, holds_even, same _ (Nat.le_refl _), T.last_eq, last]
  refine ⟨truth, fun v c => ?_⟩
  have inside := solution.2.1 v
  have listed := T.domain_eq v
  unfold Tables.literal Tables.falsity
  unfold Tables.domain at listed
  split
  next entry found =>
    obtain ⟨first, domain⟩ := entry
    obtain ⟨own, _, bits⟩ := values v first domain (by simpa [T.layout_eq] using found)
    replace bits : ∀ k c, (namedIn domain)[k]? = some c → (a (first + k) = true ↔ x[v]? = some c) := fun k c named => by
      rw [same _ (by have := (bits k c named).1; have := T.last_eq; omega), (bits k c named).2]
    obtain ⟨actual, has⟩ : ∃ actual, x[v]? = some actual := ⟨x[v]'(by have := solution.1; grind), by simp⟩
    replace inside : actual ∈ domain := by simpa [own] using inside actual has
    clear values same last listed found own
    match domain with
    | [] => cases inside
    | [only] => simp only [literalIn]; grind [holds_neg, Nat.beq_eq]
    | [one, other] =>
      have := bits 0 other rfl
      simp only [literalIn]; grind [holds_neg, Nat.beq_eq, holds_even, holds_odd]
    | d :: e :: f :: rest =>
      simp only [literalIn, namedIn] at bits ⊢
      generalize d :: e :: f :: rest = domain at *
      cases member : domain.contains c
      · grind [holds_neg]
      · exact (holds_even a _).symm ▸ bits _ c (by grind)
  next missing => grind [holds_neg]

end Prover
