import Checker.Literals

/-! # Replaying a proof in Lean's kernel

The kernel is quick with large numbers and with nothing else. So a set of literals is one number, with a bit for each, and
a list is the digits of one number. What it has to run is written with recursors, which spare it many steps. -/

namespace Prover

/-- A binary tree of numbers. The bits of a position, from the lowest, lead to its leaf. -/
inductive Shelf
  | leaf (value : Nat)
  | node (even odd : Shelf)

noncomputable def Shelf.get (shelf : Shelf) : Nat → Nat :=
  Shelf.rec (fun value _ => value)
    (fun _ _ even odd i => Bool.rec (odd (Nat.div i 2)) (even (Nat.div i 2)) (Nat.beq (Nat.mod i 2) 0)) shelf

/-- `Nat.rec` makes the lazy kernel work out the number first, so that it can remember the result. -/
noncomputable def forcing {α : Type} (n : Nat) (next : Nat → α) : α := Nat.rec (next 0) (fun m _ => next m) (Nat.add n 1)

/-- The set of the digits of `digits`, up to the first 0. -/
noncomputable def setOfDigits (base : Nat) : Nat → Nat :=
  Nat.rec (fun _ => 0)
    (fun _ rest digits => Bool.rec (Nat.lor (Nat.shiftLeft 1 (Nat.mod digits base)) (rest (Nat.div digits base))) 0 (Nat.beq digits 0))
    1000000

/-- The clause at each position: those of the formula, and then the lemmas. -/
noncomputable def Shelf.clause (shelf : Shelf) (base i : Nat) : Nat := forcing i fun i => setOfDigits base (shelf.get i)

def Hits (a : Assignment) (set : Nat) : Prop := ∃ l, set.testBit l = true ∧ holds a l = true

/-- The hints are the digits of a number in base `i`, so they can only name clauses before the `i`th. -/
noncomputable def conflicts (clause : Nat → Nat) (i : Nat) : Nat → Nat → Bool :=
  Nat.rec (fun _ _ => false)
    (fun _ go falsified hints =>
      forcing (Nat.xor (Nat.lor (clause (Nat.mod hints i)) falsified) falsified) fun rest =>
        Bool.rec
          (Bool.rec false (go (Nat.lor falsified (Nat.shiftLeft 1 (Nat.xor (Nat.log2 rest) 1))) (Nat.div hints i))
            (Nat.beq rest (Nat.shiftLeft 1 (Nat.log2 rest))))
          true (Nat.beq rest 0))
    1000000

/-- Each lemma from the `i`th follows from its hints, and the last is before `stop`. -/
noncomputable def follow (clause : Nat → Nat) (stop : Nat) (hints : List Nat) : Nat → Bool :=
  List.rec (fun i => Nat.beq i stop)
    (fun own _ rest i => Bool.rec false (rest (Nat.add i 1)) (Nat.ble 1 i && conflicts clause i (clause i) own)) hints

def setOf (clause : List Lit) : Nat := clause.foldr (fun l set => Nat.lor (Nat.shiftLeft 1 l) set) 0

/-- The clauses from the `i`th are those of the formula. -/
noncomputable def copies (clause : Nat → Nat) (formula : List (List Lit)) : Nat → Bool :=
  List.rec (fun _ => true) (fun own _ rest i => Bool.rec false (rest (Nat.add i 1)) (Nat.beq (clause i) (setOf own))) formula

/-- The first `n` clauses follow from the formula. -/
def Known (formula : List (List Lit)) (clause : Nat → Nat) (n : Nat) : Prop :=
  ∀ a, (∀ c ∈ formula, Satisfies a c) → ∀ i < n, Hits a (clause i)

theorem rec_and (p q : Bool) : (Bool.rec false q p : Bool) = (p && q) := by cases p <;> rfl

theorem rec_or (p q : Bool) : (Bool.rec q true p : Bool) = (p || q) := by cases p <;> rfl

theorem testBit_single (l k : Nat) : (Nat.shiftLeft 1 l).testBit k = decide (l = k) := by
  simp [Nat.shiftLeft_eq', Nat.one_shiftLeft, Nat.testBit_two_pow]

theorem holds_xor (a : Assignment) (l : Lit) : holds a (Nat.xor l 1) = !holds a l := by
  have : (l ^^^ 1) % 2 = 1 - l % 2 := by have := @Nat.xor_mod_two_eq_one l 1; omega
  rw [← holds_neg]
  simp only [holds, neg_spec, Nat.xor_eq, Nat.xor_div_two, this]
  simp

variable {formula : List (List Lit)} {clause : Nat → Nat}

theorem conflicts_sound {a : Assignment} {i : Nat} (positive : 0 < i) (known : ∀ j < i, Hits a (clause j)) :
    ∀ falsified hints, conflicts clause i falsified hints = true → Hits a falsified := by
  unfold conflicts
  generalize 1000000 = fuel
  induction fuel with
  | zero => exact fun _ _ h => nomatch h
  | succ fuel ih =>
    intro falsified hints h
    obtain ⟨l, member, is_true⟩ := known (Nat.mod hints i) (Nat.mod_lt hints positive)
    cases old : falsified.testBit l
    case true => exact ⟨l, old, is_true⟩
    have left : (Nat.xor (Nat.lor (clause (Nat.mod hints i)) falsified) falsified).testBit l = true := by
      simpa [Nat.xor_eq, Nat.lor_eq, old] using member
    have forced : ∀ n (next : Nat → Bool), forcing n next = next n := fun _ _ => rfl
    simp only [forced, rec_and, rec_or, Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq] at h ih
    generalize Nat.xor (Nat.lor _ _) _ = rest at h left
    rcases h with rfl | ⟨single, h⟩
    · simp at left
    obtain rfl : rest.log2 = l := by rwa [single, testBit_single, decide_eq_true_eq] at left
    obtain ⟨k, member, also⟩ := ih _ _ h
    simp only [Nat.lor_eq, Nat.testBit_or, testBit_single, Bool.or_eq_true, decide_eq_true_eq] at member
    exact ⟨k, member.resolve_right fun same => by simp [← same, holds_xor, is_true, -Nat.xor_eq] at also, also⟩

theorem Known.start {n : Nat} (h : (formula.length == n && copies clause formula 0) = true) : Known formula clause n := by
  simp only [Bool.and_eq_true, beq_iff_eq] at h
  intro a all
  have bits : ∀ c : List Lit, ∀ l ∈ c, (setOf c).testBit l = true := fun c l member => by
    induction member <;> simp_all [setOf, testBit_single, -Nat.shiftLeft_eq']
  have hit : ∀ c, Satisfies a c → Hits a (setOf c) := fun c ⟨l, member, is_true⟩ =>
    ⟨l, bits c l member, is_true⟩
  suffices ∀ start, copies clause formula start = true → ∀ i < formula.length, Hits a (clause (start + i)) by
    simpa [h.1] using this 0 h.2
  clear h
  induction formula with
  | nil => simp
  | cons own rest ih =>
    intro start h
    replace h : (Nat.beq (clause start) (setOf own) && copies clause rest (start + 1)) = true := rec_and _ _ ▸ h
    simp only [Bool.and_eq_true, Nat.beq_eq, List.forall_mem_cons] at h all
    exact fun | 0, _ => h.1 ▸ hit own all.1
              | i + 1, low => Nat.add_right_comm start 1 i ▸ ih all.2 _ h.2 i (Nat.lt_of_succ_lt_succ low)

theorem Known.extend {i stop : Nat} (known : Known formula clause i) (hints : List Nat)
    (h : follow clause stop hints i = true) : Known formula clause stop := by
  induction hints generalizing i with
  | nil => exact Nat.eq_of_beq_eq_true h ▸ known
  | cons own rest ih =>
    replace h : ((Nat.ble 1 i && conflicts clause i (clause i) own) && follow clause stop rest (i + 1)) = true := rec_and _ _ ▸ h
    simp only [Bool.and_eq_true, Nat.ble_eq] at h
    exact ih (fun a all => Nat.forall_lt_succ_right.2 ⟨known a all, conflicts_sound h.1.1 (known a all) _ _ h.1.2⟩) h.2

theorem Known.refuted {n : Nat} (known : Known formula clause (n + 1)) (empty : Nat.beq (clause n) 0 = true) :
    Unsatisfiable formula := fun a all => by
  simpa [Hits, Nat.eq_of_beq_eq_true empty] using known a all n (Nat.lt_succ_self n)

end Prover
