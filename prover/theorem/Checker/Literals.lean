/-! # Literals, clauses and weighted sums -/

namespace Prover

/-- Variable `v` has the literal `2 * v`, whose negation is `2 * v + 1`. -/
scoped notation "Lit" => Nat
abbrev Assignment := Nat → Bool

def neg (l : Lit) : Lit := match Nat.beq (Nat.mod l 2) 0 with | true => Nat.succ l | false => Nat.pred l

def holds (a : Assignment) (l : Lit) : Bool := a (l / 2) == (l % 2 == 0)

theorem neg_eq (l : Lit) : neg l = if l % 2 = 0 then l + 1 else l - 1 := by
  have : Nat.mod l 2 = l % 2 := rfl
  unfold neg; split <;> grind [Nat.beq_eq, Nat.pred_eq_sub_one]

theorem neg_spec : ∀ l : Lit, neg l / 2 = l / 2 ∧ neg l % 2 = 1 - l % 2
  | 0 | 1 => ⟨rfl, rfl⟩
  | l + 2 => by
    have : neg (l + 2) = neg l + 2 := by
      rw [neg_eq, neg_eq, Nat.add_mod_right]; cases l <;> split <;> first | rfl | contradiction
    simp only [this, Nat.add_div_right _ Nat.two_pos, Nat.add_mod_right, neg_spec l, and_self]

@[simp] theorem holds_neg (a : Assignment) (l : Lit) : holds a (neg l) = !holds a l := by
  simp only [holds, neg_spec]
  rcases Nat.mod_two_eq_zero_or_one l with h | h <;> simp [h]

@[simp] theorem holds_even (a : Assignment) (v : Nat) : holds a (2 * v) = a v := by simp [holds]

@[simp] theorem holds_odd (a : Assignment) (v : Nat) : holds a (2 * v + 1) = !a v := by
  simp [holds, show (2 * v + 1) / 2 = v by omega]

def Satisfies (a : Assignment) (clause : List Lit) : Prop := ∃ l ∈ clause, holds a l = true

def Unsatisfiable (formula : List (List Lit)) : Prop := ∀ a, ¬ ∀ clause ∈ formula, Satisfies a clause

/-- A weight, and a literal. -/
abbrev Term := Nat × Lit

def weigh (a : Assignment) : List Term → Nat
  | [] => 0
  | t :: rest => (if holds a t.2 then t.1 else 0) + weigh a rest

def unweighted (literals : List Lit) : List Term := literals.map (1, ·)

theorem weigh_unweighted (a : Assignment) (literals : List Lit) :
    weigh a (unweighted literals) = literals.countP (holds a) := by
  induction literals <;> grind [weigh, unweighted]

theorem weigh_append (a : Assignment) (one other : List Term) :
    weigh a (one ++ other) = weigh a one + weigh a other := by
  induction one <;> grind [weigh]

theorem weigh_perm (a : Assignment) {one other : List Term} (h : one.Perm other) : weigh a one = weigh a other := by
  induction h <;> grind [weigh]

theorem weigh_congr {a b : Assignment} {terms : List Term} (h : ∀ t ∈ terms, a (t.2 / 2) = b (t.2 / 2)) :
    weigh a terms = weigh b terms := by
  induction terms <;> grind [weigh, holds]

/-- The weight of the terms whose literals pass the test. -/
def weightWhere (test : Lit → Bool) : List Term → Nat
  | [] => 0
  | t :: rest => match test t.2 with | true => Nat.add t.1 (weightWhere test rest) | false => weightWhere test rest

theorem weigh_eq (a : Assignment) (terms : List Term) : weigh a terms = weightWhere (holds a) terms := by
  induction terms <;> grind [weigh, weightWhere, Nat.add_eq]

theorem weightWhere_mono {p q : Lit → Bool} (h : ∀ l, p l = true → q l = true) (terms : List Term) :
    weightWhere p terms ≤ weightWhere q terms := by
  induction terms <;> grind [weightWhere, Nat.add_eq]

def negated (terms : List Term) : List Term := terms.map fun t => (t.1, neg t.2)

theorem weigh_negated (a : Assignment) (terms : List Term) :
    weigh a (negated terms) + weigh a terms = weightWhere (fun _ => true) terms := by
  induction terms <;> grind [weigh, weightWhere, negated, holds_neg, Nat.add_eq]

end Prover
