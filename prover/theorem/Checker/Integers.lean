import Checker.Definitions

/-! # Integers

An integer is its lowest value plus a binary number, each digit of which is a vertex. A linear constraint is then a
count with weights. The three theorems at the end say that it means what it should, so its definition needs no trust. -/

/-- A digit is 1 if its vertex has the colour. The least significant comes first. -/
structure Integer where (lowest highest : Int) (digits : List Nat) (colour : Nat)
  deriving Inhabited

def binary (x : List Nat) (colour : Nat) : List Nat → Int
  | [] => 0
  | v :: rest => (if x[v]? = some colour then 1 else 0) + 2 * binary x colour rest

def Integer.value (n : Integer) (x : List Nat) : Int := n.lowest + binary x n.colour n.digits

/-- Multiples of integers, plus the weights of the statements that hold, plus a constant. -/
structure Linear where (multiples : List (Int × Integer)) (statements : List Statement := []) (constant : Int := 0)

def Linear.value (e : Linear) (x : List Nat) : Int :=
  (e.multiples.map fun m => m.1 * m.2.value x).sum + total x e.statements + e.constant

def doubling (colour : Nat) (affirmed : Bool) (weight : Nat) : List Nat → List Statement
  | [] => []
  | v :: rest => ⟨v, colour, affirmed, weight⟩ :: doubling colour affirmed (2 * weight) rest

/-- For a negative coefficient, −w·x is read as w·(not x) − w. -/
def Linear.terms (e : Linear) : List Statement :=
  e.statements ++ e.multiples.flatMap fun m => doubling m.2.colour (m.1 > 0) m.1.natAbs m.2.digits

def Linear.lowest (e : Linear) : Int :=
  (e.multiples.map fun m => m.1 * m.2.lowest + min m.1 0 * (2 ^ m.2.digits.length - 1)).sum + e.constant

def Linear.between (e : Linear) (least most : Option Int) : Constraint :=
  .count e.terms ((least.map (· - e.lowest)).getD 0)
    ((most.map (· - e.lowest)).getD ((e.terms.map (·.weight)).sum : Nat))

/-- A condition that fails is worth just enough to meet the bound. -/
def Linear.atLeastIf (e : Linear) (least : Int) (conditions : List Statement) : Constraint :=
  let excuses := conditions.map fun s => { s with affirmed := !s.affirmed, weight := (least - e.lowest).toNat }
  .count (e.terms ++ excuses) (least - e.lowest) (((e.terms ++ excuses).map (·.weight)).sum : Nat)

theorem total_doubling (x digits : List Nat) (colour weight : Nat) (affirmed : Bool) :
    (total x (doubling colour affirmed weight digits) : Int) =
      weight * if affirmed then binary x colour digits else 2 ^ digits.length - 1 - binary x colour digits := by
  induction digits generalizing weight with
  | nil => simp [doubling, total, binary]
  | cons v rest ih =>
    have first : ∀ s rest, total x (s :: rest) = total x [s] + total x rest := by simp [total]
    rw [doubling, first, Int.natCast_add, ih, binary, List.length_cons, Int.pow_succ]
    generalize binary x colour rest = b, (2 : Int) ^ rest.length = p
    by_cases has : x[v]? = some colour <;> cases affirmed <;> simp [total, has] <;> grind only

theorem total_within (x : List Nat) (statements : List Statement) :
    total x statements ≤ (statements.map (·.weight)).sum := by
  unfold total
  induction statements <;> grind

theorem Linear.value_eq (e : Linear) (x : List Nat) : e.value x = e.lowest + total x e.terms := by
  have split : ∀ one other, total x (one ++ other) = total x one + total x other := by simp [total]
  simp only [value, lowest, terms, split]
  induction e.multiples with
  | nil => simp [total]; omega
  | cons m rest ih =>
    have := total_doubling x m.2.digits m.2.colour m.1.natAbs (m.1 > 0)
    simp only [List.map_cons, List.sum_cons, List.flatMap_cons, split, Integer.value] at *
    by_cases positive : m.1 > 0
    · rw [show (m.1.natAbs : Int) = m.1 by omega] at this; rw [show min m.1 0 = 0 by omega]; grind
    · rw [show (m.1.natAbs : Int) = -m.1 by omega] at this; rw [show min m.1 0 = m.1 by omega]; grind

theorem Linear.meets_between (e : Linear) (least most : Option Int) (P : Problem) (x : List Nat) :
    P.Meets x (e.between least most) ↔ (∀ l ∈ least, l ≤ e.value x) ∧ ∀ m ∈ most, e.value x ≤ m := by
  have := total_within x e.terms
  cases least <;> cases most <;> simp [between, Problem.Meets, value_eq] <;> omega

theorem Linear.meets_atLeastIf (e : Linear) (least : Int) (conditions : List Statement) (P : Problem) (x : List Nat) :
    P.Meets x (e.atLeastIf least conditions) ↔
      ((∀ s ∈ conditions, (x[s.vertex]? == some s.colour) = s.affirmed) → least ≤ e.value x) := by
  have split : ∀ one other, total x (one ++ other) = total x one + total x other := by simp [total]
  simp only [atLeastIf, Problem.Meets, Int.ofNat_le, total_within, and_true]
  rw [split, value_eq]
  generalize total x e.terms = own
  induction conditions with
  | nil => simp [total]; omega
  | cons s rest ih =>
    rw [List.map_cons, ← List.singleton_append, split, List.forall_mem_cons]
    generalize total x (rest.map _) = others, (∀ s ∈ rest, (x[s.vertex]? == some s.colour) = s.affirmed) = all at ih ⊢
    simp only [total, List.map_cons, List.map_nil, List.sum_cons, List.sum_nil]
    cases (x[s.vertex]? == some s.colour) <;> cases s.affirmed <;> simp [← ih] <;> omega
