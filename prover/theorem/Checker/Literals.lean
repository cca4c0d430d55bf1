/-! # Literals, clauses and weighted sums -/

namespace Prover

/-- Variable `v` has the literal `2 * v`, whose negation is `2 * v + 1`. -/
scoped notation "Lit" => Nat
abbrev Assignment := Nat → Bool

def neg (l : Lit) : Lit := match Nat.beq (Nat.mod l 2) 0 with | true => Nat.succ l | false => Nat.pred l

def holds (a : Assignment) (l : Lit) : Bool := a (l / 2) == (l % 2 == 0)

theorem neg_eq (l : Lit) : neg l = if l % 2 = 0 then l + 1 else l - 1 := by
  unfold neg
  cases even : Nat.beq (Nat.mod l 2) 0
  · exact (if_neg (Nat.ne_of_beq_eq_false even)).symm
  · exact (if_pos (Nat.eq_of_beq_eq_true even)).symm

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
  induction literals with
  | nil => rfl
  | cons l rest ih => rw [List.countP_cons, ← ih, Nat.add_comm]; rfl

theorem weigh_append (a : Assignment) (one other : List Term) :
    weigh a (one ++ other) = weigh a one + weigh a other := by
  induction one with
  | nil => exact (Nat.zero_add _).symm
  | cons t rest ih => exact (congrArg (_ + ·) ih).trans (Nat.add_assoc ..).symm

theorem weigh_perm (a : Assignment) {one other : List Term} (h : one.Perm other) : weigh a one = weigh a other := by
  induction h with
  | nil => rfl
  | cons _ _ ih => exact congrArg (_ + ·) ih
  | swap => exact Nat.add_left_comm ..
  | trans _ _ first second => exact first.trans second

theorem weigh_congr {a b : Assignment} {terms : List Term} (h : ∀ t ∈ terms, a (t.2 / 2) = b (t.2 / 2)) :
    weigh a terms = weigh b terms := by
  induction terms with
  | nil => rfl
  | cons t rest ih =>
    have ⟨own, later⟩ := List.forall_mem_cons.1 h
    show ite (holds a t.2) _ _ + weigh a rest = ite (holds b t.2) _ _ + weigh b rest
    rw [ih later, holds, holds, own]

/-- The weight of the terms whose literals pass the test. -/
def weightWhere (test : Lit → Bool) : List Term → Nat
  | [] => 0
  | t :: rest => match test t.2 with | true => Nat.add t.1 (weightWhere test rest) | false => weightWhere test rest

theorem weightWhere_cons (test : Lit → Bool) (t : Term) (rest : List Term) :
    weightWhere test (t :: rest) = (if test t.2 then t.1 else 0) + weightWhere test rest := by
  show (match test t.2 with | true => _ | false => _) = _
  cases test t.2
  · exact (Nat.zero_add _).symm
  · rfl

theorem weigh_eq (a : Assignment) (terms : List Term) : weigh a terms = weightWhere (holds a) terms := by
  induction terms with
  | nil => rfl
  | cons t rest ih => rw [weightWhere_cons, ← ih]; rfl

theorem weightWhere_mono {p q : Lit → Bool} (h : ∀ l, p l = true → q l = true) (terms : List Term) :
    weightWhere p terms ≤ weightWhere q terms := by
  induction terms with
  | nil => exact Nat.le_refl 0
  | cons t rest ih =>
    rw [weightWhere_cons, weightWhere_cons]
    refine Nat.add_le_add ?_ ih
    cases passes : p t.2
    · exact Nat.zero_le _
    · rw [h _ passes]; exact Nat.le_refl _

def negated (terms : List Term) : List Term := terms.map fun t => (t.1, neg t.2)

theorem weigh_negated (a : Assignment) (terms : List Term) :
    weigh a (negated terms) + weigh a terms = weightWhere (fun _ => true) terms := by
  induction terms with
  | nil => rfl
  | cons t rest ih =>
    show ite (holds a (neg t.2)) t.1 0 + weigh a (negated rest) + (ite (holds a t.2) t.1 0 + weigh a rest) = t.1 + _
    rw [Nat.add_add_add_comm, ih, holds_neg]
    cases holds a t.2
    · rfl
    · exact congrArg (· + _) (Nat.zero_add _)

end Prover
