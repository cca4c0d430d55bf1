/-! ### Tables and lists, as the kernel reads them

Whatever the kernel has to run is written with recursors and with `Nat.add`, `Nat.land` and their kin,
which it computes natively. Pattern matching and notation would cost it many more steps. -/

/-- Entry `i` of a table that is packed into one number, at `width` bits an entry. -/
def unpack (width table i : Nat) : Nat := Nat.mod (Nat.shiftRight table (Nat.mul i width)) (Nat.pow 2 width)

/-- The list without its first `k` entries. The kernel remembers each of these, so look-ups share work. -/
noncomputable def after {α : Type} (l : List α) (k : Nat) : List α :=
  Nat.rec l (fun _ rest => List.rec [] (fun _ tail _ => tail) rest) k

/-- The list has an entry `k`, and it passes the test. -/
noncomputable def entry {α : Type} (l : List α) (k : Nat) (test : α → Bool) : Bool :=
  List.rec false (fun a _ _ => test a) (after l k)

noncomputable def every {α : Type} (l : List α) (test : α → Bool) : Bool :=
  List.rec true (fun a _ rest => Bool.rec false rest (test a)) l

noncomputable def below (n : Nat) (test : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => Bool.rec false rest (test i)) n

theorem rec_and (a b : Bool) : (Bool.rec false b a : Bool) = (a && b) := by cases a <;> rfl

theorem after_eq {α : Type} (l : List α) (k : Nat) : after l k = l.drop k := by
  induction k with
  | zero => rfl
  | succ k ih =>
    show (List.rec [] (fun _ tail _ => tail) (after l k) : List α) = _
    rw [ih, ← List.tail_drop]
    cases l.drop k <;> rfl

theorem entry_mem {α : Type} {l : List α} {k : Nat} {test : α → Bool} (h : entry l k test = true) :
    ∃ a ∈ l, test a = true := by
  rw [entry, after_eq] at h
  cases e : l.drop k with
  | nil => rw [e] at h; cases h
  | cons a _ => rw [e] at h; exact ⟨a, List.mem_of_mem_drop (e ▸ List.mem_cons_self), h⟩

theorem every_iff {α : Type} {l : List α} {test : α → Bool} :
    every l test = true ↔ ∀ a ∈ l, test a = true := by
  induction l with
  | nil => simp [every]
  | cons a l ih =>
    show (Bool.rec false (every l test) (test a) : Bool) = true ↔ _
    simp [rec_and, ih]

theorem below_iff {n : Nat} {test : Nat → Bool} : below n test = true ↔ ∀ i < n, test i = true := by
  induction n with
  | zero => exact ⟨fun _ _ h => absurd h (Nat.not_lt_zero _), fun _ => rfl⟩
  | succ n ih =>
    show (Bool.rec false (below n test) (test n) : Bool) = true ↔ _
    rw [rec_and, Bool.and_eq_true, ih, Nat.forall_lt_succ_right, and_comm]
