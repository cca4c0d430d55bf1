import Checker.Meanings

/-! # Why the formula would have a model

A refutation is of one *cube*, which is a list of literals to assume. One that is not in parts has the empty cube. If
the problem had a solution in the cube that sorts first and is not excused, then every clause with a reason would hold.

A *rule* is a test of a reason, given the literals that would be false if its clause were, with a proof that it is
`Sound`. -/

namespace Prover
variable {P : Problem} {Γ : Context P} {α : Type}

/-- Solutions sort by the truth of these statements, true first. -/
abbrev Order := List (Nat × Nat)

def NoLater (x y : List Nat) : Order → Prop
  | [] => True
  | (v, c) :: rest => (y[v]? = some c → x[v]? = some c) ∧ ((x[v]? = some c → y[v]? = some c) → NoLater x y rest)

theorem exists_first (order : Order) : ∀ S : List Nat → Prop, (∃ x, S x) → ∃ x, S x ∧ ∀ y, S y → NoLater x y order := by
  induction order with
  | nil => exact fun _ ⟨x, h⟩ => ⟨x, h, fun _ _ => trivial⟩
  | cons s rest ih =>
    intro S some
    by_cases possible : ∃ x, S x ∧ x[s.1]? = Option.some s.2
    · obtain ⟨x, h, first⟩ := ih _ possible
      exact ⟨x, h.1, fun y member => ⟨fun _ => h.2, fun same => first y ⟨member, same h.2⟩⟩⟩
    · obtain ⟨x, h, first⟩ := ih S some
      exact ⟨x, h, fun y member => ⟨fun has => absurd ⟨y, member, has⟩ possible, fun _ => first y member⟩⟩

/-- What a refutation may assume of the solution. -/
structure Scope where
  cube : List Lit
  excused : List (List Nat)
  order : Order

/-- No solution lies within the scope. `base` has the colour variables, which are the same in every part. -/
def Scope.IsEmpty (s : Scope) (T : Tables P) : Prop :=
  ∀ (x : List Nat) (base : Assignment), P.Solution x → (∀ a : Assignment, (∀ v ≤ T.last, a v = base v) → Spells T x a) →
    (∀ y, P.Solution y → NoLater x y s.order) → x.take P.visible ∉ s.excused → ¬ ∀ l ∈ s.cube, holds base l = true

structure Scope.Has (s : Scope) (Γ : Context P) (x : List Nat) (a : Assignment) : Prop extends Model Γ x a where
  first : ∀ y, P.Solution y → NoLater x y s.order
  unlisted : x.take P.visible ∉ s.excused
  within : ∀ l ∈ s.cube, l / 2 ≤ Γ.last → holds a l = true

variable {s : Scope}

def Sound (Γ : Context P) (s : Scope) (test : Falsified → α → Bool) : Prop :=
  ∀ {x a F reason}, s.Has Γ x a → F.In a → test F reason = true → False

def Follows (Γ : Context P) (s : Scope) (formula : List (List Lit)) : Prop :=
  ∀ x a, s.Has Γ x a → ∀ clause ∈ formula, Satisfies a clause

def justifies (Γ : Context P) (test : Falsified → α → Bool) (line : List Lit × α) : Bool :=
  test (Γ.suppose line.1) line.2

theorem Sound.follows {test : Falsified → α → Bool} {lines : List (List Lit × α)} (sound : Sound Γ s test)
    (checked : lines.all (justifies Γ test) = true) : Follows Γ s (lines.map (·.1)) := fun _ _ has =>
  List.forall_mem_map.2 fun line listed => Classical.byContradiction fun fails =>
    sound has (has.suppose fails) (List.all_eq_true.1 checked line listed)

theorem Follows.append {one other : List (List Lit)} (h : Follows Γ s one) (h' : Follows Γ s other) :
    Follows Γ s (one ++ other) :=
  fun x a has => List.forall_mem_append.2 ⟨h x a has, h' x a has⟩

theorem Follows.isEmpty {T : Tables P} {meanings : List Declaration} {formula : List (List Lit)}
    (follows : Follows (.of T meanings) s formula) (founded : meanings.all (Context.of T meanings).isFounded = true)
    (refuted : Unsatisfiable formula) : s.IsEmpty T := fun x _ solution spelling first unlisted within =>
  have ⟨a, same, M⟩ := exists_model T founded solution spelling
  refuted a <| follows x a ⟨M, first, unlisted, fun l listed low => by rw [holds, same _ low]; exact within l listed⟩

theorem passes {items : List α} {test : α → Bool} {i : Nat} {item : α} (all : items.all test = true)
    (found : (Index.ofList items).first i = some item) : test item = true :=
  List.all_eq_true.1 all _ (List.mem_of_getElem? (Index.first_ofList .. ▸ found))

/-! ## The rules that need no more than that -/

def byTautology (F : Falsified) (_ : Unit) : Bool := F.members.any (F.has <| neg ·)

theorem byTautology_sound : Sound Γ s byTautology := fun _ falsified checked =>
  have ⟨l, member, has⟩ := List.any_eq_true.1 checked
  nomatch (falsified l member).symm.trans (falsified.denies has)

def byCube (Γ : Context P) (s : Scope) (F : Falsified) (_ : Unit) : Bool :=
  s.cube.any fun l => Nat.ble (l / 2) Γ.last && F.has l

theorem byCube_sound : Sound Γ s (byCube Γ s) := fun has falsified checked => by
  obtain ⟨l, member, checked⟩ := List.any_eq_true.1 checked
  simp only [Bool.and_eq_true, Nat.ble_eq] at checked
  exact nomatch (falsified.fails checked.2).symm.trans (has.within l member checked.1)

def byBlock (Γ : Context P) (excused : Index (List Nat)) (F : Falsified) (solution : Nat) : Bool :=
  (excused.first solution).any fun s => s.length == P.visible &&
    (Index.numbered 0 s).all fun e => F.has (neg (Γ.literal e.1 e.2))

theorem byBlock_sound : Sound Γ s (byBlock Γ (.ofList s.excused)) := fun has falsified checked => by
  simp only [byBlock, Option.any_eq_true, Index.first_ofList, Bool.and_eq_true, beq_iff_eq, List.all_eq_true,
    Prod.forall,
    Index.mem_numbered] at checked
  obtain ⟨other, found, checked⟩ := checked
  refine has.unlisted (Eq.subst (motive := (· ∈ s.excused)) (List.ext_getElem? fun v => ?_)
    (List.mem_of_getElem? found))
  rw [List.getElem?_take, ← checked.1]
  split
  next low =>
    have own := List.getElem?_eq_getElem low
    rw [own, (has.literal _ _).1 (falsified.denies (checked.2 v _ ⟨Nat.zero_le v, own⟩))]
  next high => exact List.getElem?_eq_none (Nat.le_of_not_lt high)

end Prover
