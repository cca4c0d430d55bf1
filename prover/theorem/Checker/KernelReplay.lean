import Checker.Index
import Checker.Literals

/-! # Replaying a proof in Lean's kernel

The kernel is quick with large numbers and with nothing else. So a set of literals is one number, with a bit for each,
and a list is the digits of one number. What it has to run is written with recursors, which spare it steps. -/

namespace Prover

/-- A binary tree of numbers. The bits of a position, from the lowest, lead to its leaf. -/
inductive Shelf
  | leaf (value : Nat)
  | node (even odd : Shelf)

noncomputable def Shelf.get (shelf : Shelf) : Nat → Nat :=
  Shelf.rec (fun value _ => value)
    (fun _ _ even odd i => Bool.rec (odd (Nat.div i 2)) (even (Nat.div i 2)) (Nat.beq (Nat.mod i 2) 0)) shelf

/-- The set of the digits of `digits`, up to the first 0. -/
noncomputable def setOfDigits (base : Nat) : Nat → Nat :=
  Nat.rec (fun _ => 0)
    (fun _ rest digits =>
      Bool.rec (Nat.lor (Nat.shiftLeft 1 (Nat.mod digits base)) (rest (Nat.div digits base))) 0 (Nat.beq digits 0))
    1000000

/-- The clause at each position: those of the formula, and then the lemmas. -/
noncomputable def Shelf.clause (shelf : Shelf) (base i : Nat) : Nat := forcing i fun i => setOfDigits base (shelf.get i)

def Hits (a : Assignment) (set : Nat) : Prop := ∃ l, set.testBit l = true ∧ holds a l = true

def isAmong (set others : Nat) : Bool := Nat.beq (Nat.lor set others) others

/-- The hints are the digits of a number. Each has a clause in base `i`, so it can only name one before the `i`th, and
then in base `base` the literal that this forces, or 0 if it is a conflict. -/
noncomputable def conflicts (clause : Nat → Nat) (base i : Nat) : Nat → Nat → Bool :=
  Nat.rec (fun _ _ => false)
    (fun _ go falsified hints => forcing (Nat.mod (Nat.div hints i) base) fun forced =>
      Bool.rec
        (Bool.rec false (go (Nat.lor falsified (Nat.shiftLeft 1 (Nat.xor forced 1))) (Nat.div (Nat.div hints i) base))
          (isAmong (clause (Nat.mod hints i)) (Nat.lor falsified (Nat.shiftLeft 1 forced))))
        (isAmong (clause (Nat.mod hints i)) falsified) (Nat.beq forced 0))
    1000000

/-- Each lemma from the `i`th follows from its hints, and the last is before `stop`. -/
noncomputable def follow (clause : Nat → Nat) (base stop : Nat) (hints : List Nat) : Nat → Bool :=
  List.rec (fun i => Nat.beq i stop)
    (fun own _ rest i =>
      Bool.rec false (rest (Nat.add i 1)) (Nat.ble 1 i && conflicts clause base i (clause i) own)) hints

/-- The clauses from the `i`th are those of the formula. -/
noncomputable def copies (clause : Nat → Nat) (formula : List (List Lit)) : Nat → Bool :=
  List.rec (fun _ => true)
    (fun own _ rest i => Bool.rec false (rest (Nat.add i 1)) (Nat.beq (clause i) (bitsOf own))) formula

/-- The first `n` clauses follow from the formula. -/
def Known (formula : List (List Lit)) (clause : Nat → Nat) (n : Nat) : Prop :=
  ∀ a, (∀ c ∈ formula, Satisfies a c) → ∀ i < n, Hits a (clause i)

theorem rec_and (p q : Bool) : (Bool.rec false q p : Bool) = (p && q) := by cases p <;> rfl

theorem holds_xor (a : Assignment) (l : Lit) : holds a (Nat.xor l 1) = !holds a l := by
  show (a ((l ^^^ 1) / 2) == ((l ^^^ 1) % 2 ^ 1 == 0)) = !(a (l / 2) == (l % 2 ^ 1 == 0))
  rw [Nat.xor_div_two, Nat.xor_mod_two_pow, show 1 / 2 = 0 from rfl, Nat.xor_zero]
  rcases Nat.mod_two_eq_zero_or_one l with parity | parity <;> rw [show l % 2 ^ 1 = _ from parity] <;>
    cases a (l / 2) <;> rfl

variable {formula : List (List Lit)} {clause : Nat → Nat}

theorem conflicts_sound {a : Assignment} {base i : Nat} (positive : 0 < i) (known : ∀ j < i, Hits a (clause j)) :
    ∀ falsified hints, conflicts clause base i falsified hints = true → Hits a falsified := by
  unfold conflicts
  generalize 1000000 = fuel
  induction fuel with
  | zero => exact fun _ _ h => nomatch h
  | succ fuel ih =>
    intro falsified hints h
    have among : ∀ {others}, isAmong (clause (Nat.mod hints i)) others = true → Hits a others := fun h =>
      (known (Nat.mod hints i) (Nat.mod_lt hints positive)).imp fun l hit =>
        ⟨by rw [← Nat.eq_of_beq_eq_true h, Nat.lor_eq, Nat.testBit_or, hit.1, Bool.true_or], hit.2⟩
    have either : ∀ {l}, Hits a (Nat.lor falsified (Nat.shiftLeft 1 l)) → Hits a falsified ∨ holds a l = true := by
      intro l ⟨k, member, is_true⟩
      simp only [Nat.lor_eq, Nat.testBit_or, testBit_single, Bool.or_eq_true, decide_eq_true_eq] at member
      exact member.imp (⟨k, ·, is_true⟩) fun (same : l = k) => same ▸ is_true
    simp only [forcing_eq, rec_and] at h ih
    generalize Nat.mod (Nat.div hints i) base = l at h
    cases last : Nat.beq l 0 <;> simp only [last, Bool.and_eq_true] at h
    case true => exact among h
    refine (either (among h.1)).elim id fun is_true => (either (ih _ _ h.2)).resolve_right ?_
    simp [holds_xor, is_true, -Nat.xor_eq]

theorem Known.start {n : Nat} (h : (formula.length == n && copies clause formula 0) = true) :
    Known formula clause n := by
  simp only [Bool.and_eq_true, beq_iff_eq] at h
  intro a all
  have hit : ∀ c, Satisfies a c → Hits a (bitsOf c) := fun c ⟨l, member, is_true⟩ =>
    ⟨l, testBit_bitsOf.2 member, is_true⟩
  suffices ∀ start, copies clause formula start = true → ∀ i < formula.length, Hits a (clause (start + i)) by
    simpa [h.1] using this 0 h.2
  clear h
  induction formula with
  | nil => simp
  | cons own rest ih =>
    intro start h
    replace h : (Nat.beq (clause start) (bitsOf own) && copies clause rest (start + 1)) = true := rec_and _ _ ▸ h
    simp only [Bool.and_eq_true, Nat.beq_eq, List.forall_mem_cons] at h all
    exact fun | 0, _ => h.1 ▸ hit own all.1
              | i + 1, low => Nat.add_right_comm start 1 i ▸ ih all.2 _ h.2 i (Nat.lt_of_succ_lt_succ low)

theorem Known.extend {i stop : Nat} (known : Known formula clause i) (base : Nat) (hints : List Nat)
    (h : follow clause base stop hints i = true) : Known formula clause stop := by
  induction hints generalizing i with
  | nil => exact Nat.eq_of_beq_eq_true h ▸ known
  | cons own rest ih =>
    replace h : ((Nat.ble 1 i && conflicts clause base i (clause i) own) &&
      follow clause base stop rest (i + 1)) = true := rec_and _ _ ▸ h
    simp only [Bool.and_eq_true, Nat.ble_eq] at h
    exact ih (fun a all => Nat.forall_lt_succ_right.2 ⟨known a all, conflicts_sound h.1.1 (known a all) _ _ h.1.2⟩) h.2

theorem Known.refuted {n : Nat} (known : Known formula clause (n + 1)) (empty : Nat.beq (clause n) 0 = true) :
    Unsatisfiable formula := fun a all => by
  simpa [Hits, Nat.eq_of_beq_eq_true empty] using known a all n (Nat.lt_succ_self n)

end Prover
