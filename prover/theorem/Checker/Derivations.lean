import Checker.Sums

/-! # Derived bounds -/

namespace Prover
variable {P : Problem} {Γ : Context P} {x : List Nat} {a : Assignment} {derived : Nat → Option Bound}

/-- The shares as a constant, and positive weights on literals. The variable `last` is known to be true. -/
def normalise (last : Nat) : List Share → Nat × List Term
  | [] => (0, [])
  | s :: rest =>
    let (constant, terms) := normalise last rest
    if s.var = last ∨ s.ifTrue = s.ifFalse then (constant + s.ifTrue, terms)
    else if s.ifFalse < s.ifTrue then (constant + s.ifFalse, (s.ifTrue - s.ifFalse, 2 * s.var) :: terms)
    else (constant + s.ifTrue, (s.ifFalse - s.ifTrue, 2 * s.var + 1) :: terms)

/-- The cited bounds are added up and divided by `spare + 1`, with every number rounded up. -/
def derive (Γ : Context P) (derived : Nat → Option Bound) (bounds : List (Nat × Cited)) (spare : Nat) : Option Bound :=
  (addUp Γ derived (Γ.suppose []) bounds).map fun sum =>
    let (constant, terms) := normalise Γ.last (sharesOf sum.terms)
    ⟨terms.map fun t => ((t.1 + spare) / (spare + 1), t.2), (sum.least - constant + spare) / (spare + 1)⟩

theorem derive_sound (M : Model Γ x a) (earlier : ∀ i b, derived i = some b → b.Holds a) {bounds spare} {b : Bound}
    (h : derive Γ derived bounds spare = some b) : b.Holds a := by
  obtain ⟨sum, added, rfl⟩ := Option.map_eq_some_iff.1 h
  have truth : a Γ.last = true := by simpa [Tables.truth] using M.truth
  have same : ∀ shares, worth a shares = (normalise Γ.last shares).1 + weigh a (normalise Γ.last shares).2 := by
    intro shares
    fun_induction normalise <;> simp only [worth, weigh, holds_even, holds_odd] <;> grind only
  have rounded : ∀ terms : List Term,
      weigh a terms ≤ (spare + 1) * weigh a (terms.map fun t => ((t.1 + spare) / (spare + 1), t.2)) := by
    intro terms
    induction terms with
    | nil => exact Nat.le_refl 0
    | cons t rest ih =>
      have := Nat.lt_mul_div_succ (t.1 + spare) (Nat.succ_pos spare)
      simp only [List.map_cons, weigh, Nat.mul_add] at *
      split <;> grind only
  have met : _ ≤ _ := addUp_sound M (M.suppose (by simp [Satisfies])) earlier added
  rw [← worth_sharesOf, same] at met
  have := Int.ofNat_le.2 (rounded (normalise Γ.last (sharesOf sum.terms)).2)
  refine Int.le_of_lt_add_one (Int.ediv_lt_of_lt_mul (by omega) ?_)
  grind only

/-- A `derive` line, with the bound that it comes to. -/
structure Derivation where
  number : Nat
  bounds : List (Nat × Cited)
  spare : Nat
  result : Bound

def resultsOf (derivations : List Derivation) : Index Bound := .of (derivations.map fun d => (d.number, d.result))

def Derivation.check (Γ : Context P) (results : Index Bound) (d : Derivation) : Bool :=
  derive Γ (fun i => if i < d.number then results.first i else none) d.bounds d.spare == some d.result

theorem results_hold (M : Model Γ x a) {derivations : List Derivation}
    (h : derivations.all (Derivation.check Γ (resultsOf derivations)) = true) (i : Nat) :
    ∀ b, (resultsOf derivations).first i = some b → b.Holds a := by
  induction i using Nat.strongRecOn with
  | ind i ih =>
    intro b found
    obtain ⟨d, listed, same⟩ := List.mem_map.1 (Index.mem_of_first found)
    cases same
    exact derive_sound M (by grind only) (beq_iff_eq.1 (List.all_eq_true.1 h d listed))

end Prover
