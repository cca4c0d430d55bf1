import Checker.Problems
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
def literal (v colour : Nat) : Lit := forcing v fun v => forcing colour fun colour =>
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
    have same : holds a (T.literal s.vertex s.colour) = (x[s.vertex]? == some s.colour) :=
      Bool.eq_iff_iff.2 ((h.literal ..).trans beq_iff_eq.symm)
    show ite (holds a (bif s.affirmed then _ else _)) _ _ + Prover.weigh a (T.terms rest) = _ + total x rest
    have either : holds a (bif s.affirmed then T.literal s.vertex s.colour else neg (T.literal s.vertex s.colour)) =
        ((x[s.vertex]? == some s.colour) == s.affirmed) := by
      cases s.affirmed <;> simp only [cond_true, cond_false, holds_neg, same, beq_true, beq_false]
    rw [ih, either]

/-- The values of the variables from `start` on, where vertex `v` of these has `colour v`. -/
def spelt (start : Nat) (colour : Nat → Option Nat) : List (List Nat) → Assignment
  | [] => fun _ => true
  | own :: rest => fun i => if i < start + (namedIn own).length then colour 0 == (namedIn own)[i - start]?
    else spelt (start + (namedIn own).length) (fun v => colour (v + 1)) rest i

theorem spelt_last (start : Nat) (colour : Nat → Option Nat) (domains : List (List Nat)) :
    spelt start colour domains (start + variablesIn domains) = true := by
  induction domains generalizing start colour with
  | nil => rfl
  | cons own rest ih =>
    show ite (start + ((namedIn own).length + variablesIn rest) < _) _
      (spelt _ _ _ (start + ((namedIn own).length + variablesIn rest))) = _
    rw [← Nat.add_assoc, if_neg (Nat.not_lt.2 (Nat.le_add_right ..)), ih]

theorem spelt_named {domains : List (List Nat)} :
    ∀ {start v first : Nat} {domain : List Nat} (colour : Nat → Option Nat),
    (layOut start domains)[v]? = some (first, domain) → domains[v]? = some domain ∧ start ≤ first ∧
    ∀ k c, (namedIn domain)[k]? = some c →
      first + k ≤ start + variablesIn domains ∧ spelt start colour domains (first + k) = (colour v == some c) := by
  induction domains with
  | nil => exact fun _ h => nomatch h
  | cons own rest ih =>
    intro start v first domain colour entry
    rw [show variablesIn (own :: rest) = (namedIn own).length + variablesIn rest from rfl, ← Nat.add_assoc]
    cases v with
    | zero =>
      cases entry
      refine ⟨rfl, Nat.le_refl _, fun k c named => ?_⟩
      have low := Nat.add_lt_add_left (List.getElem?_eq_some_iff.1 named).1 start
      exact ⟨Nat.le_add_right_of_le (Nat.le_of_lt low), (if_pos low).trans (by rw [Nat.add_sub_cancel_left, named])⟩
    | succ v =>
      obtain ⟨there, after, later⟩ := ih (fun v => colour (v + 1)) entry
      exact ⟨there, Nat.le_of_add_right_le after, fun k c named =>
        ⟨(later k c named).1, (if_neg (Nat.not_lt.2 (Nat.le_add_right_of_le after))).trans (later k c named).2⟩⟩

theorem literalIn_holds {a : Assignment} {truth first actual : Nat} {domain : List Nat} (is_true : holds a truth = true)
    (inside : actual ∈ domain) (bits : ∀ k c, (namedIn domain)[k]? = some c → a (first + k) = (actual == c)) (c : Nat) :
    holds a (literalIn truth first c domain) = true ↔ actual = c := by
  unfold literalIn
  split <;>
    simp only [cond_eq_ite, Nat.beq_eq, apply_ite (holds a), holds_neg, is_true, holds_even, holds_odd, Bool.not_true]
  · cases List.mem_singleton.1 inside; simp [eq_comm]
  next one other =>
    rw [show a first = _ from bits 0 other rfl]
    simp only [List.mem_cons, List.not_mem_nil, or_false] at inside
    clear bits; grind only
  next notOne notTwo =>
    rw [namedIn.eq_3 _ notOne notTwo] at bits
    split
    next member =>
      have low := List.idxOf_lt_length_of_mem (List.contains_iff_mem.1 member)
      rw [bits _ c ((List.getElem?_eq_getElem low).trans (congrArg some (List.getElem_idxOf low))), beq_iff_eq]
    next missing => exact ⟨nofun, fun same => absurd (List.contains_iff_mem.2 (same ▸ inside)) missing⟩

/-- There are values for the colour variables that spell the solution, whatever becomes of the later variables. -/
theorem exists_spelling (T : Tables P) {x : List Nat} (solution : P.Solution x) :
    ∃ base : Assignment, ∀ a : Assignment, (∀ v ≤ T.last, a v = base v) → Spells T x a := by
  refine ⟨spelt 1 (x[·]?) P.domains, fun a same => ?_⟩
  have truth : holds a T.truth = true := by rw [Tables.truth, holds_even, same _ (Nat.le_refl _), T.last_eq, spelt_last]
  refine ⟨truth, fun v c => ?_⟩
  have listed := T.domain_eq v
  simp only [Tables.literal, Tables.falsity, forcing_eq]
  unfold Tables.domain at listed
  split
  next entry found =>
    obtain ⟨own, _, bits⟩ :=
      spelt_named (x[·]?)
        (Index.first_ofList .. ▸ T.layout_eq ▸ found : (layOut 1 P.domains)[v]? = some (entry.1, entry.2))
    have has := List.getElem?_eq_getElem (solution.1 ▸ (List.getElem?_eq_some_iff.1 own).1 : v < x.length)
    rw [has, Option.some.injEq]
    refine literalIn_holds truth (by simpa only [own, Option.getD_some] using solution.2.1 v _ has)
      (fun k c named => ?_) c
    rw [same _ (T.last_eq ▸ (bits k c named).1), (bits k c named).2, has, Option.some_beq_some]
  next missing =>
    rw [missing] at listed
    exact iff_of_false (by simp [truth]) fun has => nomatch listed ▸ solution.2.1 v c has

end Prover
