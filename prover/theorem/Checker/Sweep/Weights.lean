import Checker.Sorting
import Checker.Index

/-! # Adding up over all the ways through some moves

Counting adds and multiplies. Finding the cheapest way takes the least and adds. The two obey the same laws, so each
argument is made once. -/

namespace Prover

class Weight (A : Type) where
  (zero one : A) (add mul : A → A → A)
  add_comm : ∀ a b, add a b = add b a
  add_assoc : ∀ a b c, add (add a b) c = add a (add b c)
  zero_add : ∀ a, add zero a = a
  mul_comm : ∀ a b, mul a b = mul b a
  mul_assoc : ∀ a b c, mul (mul a b) c = mul a (mul b c)
  one_mul : ∀ a, mul one a = a
  zero_mul : ∀ a, mul zero a = zero
  mul_add : ∀ a b c, mul a (add b c) = add (mul a b) (mul a c)

scoped infixl:65 " ⊞ " => Weight.add
scoped infixl:70 " ⊠ " => Weight.mul

/-- Nearly every factor is 1, and then a long number need not be copied. -/
def times (a b : Int) : Int := if a = 1 then b else a * b

@[simp] theorem times_eq (a b : Int) : times a b = a * b := by grind [times]

instance : Weight Int := by refine ⟨0, 1, (· + ·), times, ?_, ?_, ?_, ?_, ?_, ?_, ?_, ?_⟩ <;> grind [times_eq]

/-- `none` says that there is no way. -/
abbrev Cost := Option Int

def cheaper : Cost → Cost → Cost
  | some a, some b => some (if a ≤ b then a else b)
  | none, other | other, none => other

def together : Cost → Cost → Cost
  | some a, some b => some (a + b)
  | _, _ => none

instance : Weight Cost where
  zero := none
  one := some 0
  add := cheaper
  mul := together
  add_comm := by rintro (_ | _) (_ | _) <;> simp [cheaper] <;> omega
  add_assoc := by rintro (_ | _) (_ | _) (_ | _) <;> simp [cheaper] <;> omega
  zero_add := by rintro (_ | _) <;> rfl
  mul_comm := by rintro (_ | _) (_ | _) <;> simp [together, Int.add_comm]
  mul_assoc := by rintro (_ | _) (_ | _) (_ | _) <;> simp [together, Int.add_assoc]
  one_mul := by rintro (_ | _) <;> simp [together]
  zero_mul _ := rfl
  mul_add := by rintro (_ | _) (_ | _) (_ | _) <;> simp [cheaper, together] <;> omega

variable {A σ : Type} [Weight A]

instance : Std.Commutative (α := A) Weight.add := ⟨Weight.add_comm⟩
instance : Std.Associative (α := A) Weight.add := ⟨Weight.add_assoc⟩
instance : Std.Commutative (α := A) Weight.mul := ⟨Weight.mul_comm⟩
instance : Std.Associative (α := A) Weight.mul := ⟨Weight.mul_assoc⟩

theorem add_zero (a : A) : a ⊞ Weight.zero = a := (Weight.add_comm ..).trans (Weight.zero_add a)
theorem mul_zero (a : A) : a ⊠ Weight.zero = Weight.zero := (Weight.mul_comm ..).trans (Weight.zero_mul a)

/-- Some states, each with a weight. -/
abbrev Table (A σ : Type) := List (A × σ)

/-- Where a state leads. -/
abbrev Move (A σ : Type) := σ → Table A σ

def sumOver (f : σ → A) (table : Table A σ) : A := table.foldr (fun e sum => e.1 ⊠ f e.2 ⊞ sum) Weight.zero

/-- From a state, over all the ways through the moves, where `f` values the state that a way ends in. -/
def back : List (Move A σ) → (σ → A) → σ → A
  | [], f => f
  | move :: moves, f => fun state => sumOver (back moves f) (move state)

variable {f g : σ → A}

@[simp] theorem sumOver_nil : sumOver f [] = Weight.zero := rfl
@[simp] theorem sumOver_cons {e : A × σ} {t : Table A σ} : sumOver f (e :: t) = e.1 ⊠ f e.2 ⊞ sumOver f t := rfl

theorem sumOver_append (one other : Table A σ) : sumOver f (one ++ other) = sumOver f one ⊞ sumOver f other := by
  induction one <;> simp [Weight.zero_add, Weight.add_assoc, *]

theorem sumOver_perm {one other : Table A σ} (h : one.Perm other) : sumOver f one = sumOver f other := by
  induction h with
  | swap => simp only [sumOver_cons]; ac_rfl
  | _ => simp [*]

theorem back_append (one other : List (Move A σ)) : back (one ++ other) f = back one (back other f) := by
  induction one <;> simp [back, *]

theorem back_add (moves : List (Move A σ)) :
    back moves (fun s => f s ⊞ g s) = fun s => back moves f s ⊞ back moves g s := by
  induction moves with
  | nil => rfl
  | cons move _ ih =>
    funext s
    simp only [back, ih]
    induction move s with
    | nil => simp [Weight.zero_add]
    | cons _ _ ih => simp only [sumOver_cons, ih, Weight.mul_add]; ac_rfl

theorem back_mul (moves : List (Move A σ)) (k : A) : back moves (fun s => k ⊠ f s) = fun s => k ⊠ back moves f s := by
  induction moves with
  | nil => rfl
  | cons move _ ih =>
    funext s
    simp only [back, ih]
    induction move s with
    | nil => simp [mul_zero]
    | cons _ _ ih => simp only [sumOver_cons, ih, Weight.mul_add]; ac_rfl

/-! ## Bringing the entries of one state together

Compiled code uses a hash table, and the kernel, which has no arrays, sorts. -/

class Keyed (σ : Type) extends Hashable σ where
  /-- A hash that the kernel can work out. No proof depends on it. -/
  key : σ → Nat

variable [DecidableEq σ]

def put (e : A × σ) : Table A σ → Table A σ
  | [] => [e]
  | d :: rest => if d.2 = e.2 then (d.1 ⊞ e.1, d.2) :: rest else d :: put e rest

theorem sumOver_put (e : A × σ) (t : Table A σ) : sumOver f (put e t) = sumOver f (e :: t) := by
  fun_induction put with
  | case1 => rfl
  | case2 _ _ same => simp only [sumOver_cons, same, Weight.mul_comm _ (f _), Weight.mul_add]; ac_rfl
  | case3 _ _ _ ih => simp only [sumOver_cons, ih]; ac_rfl

def putFirst (e : A × σ) : Table A σ → Table A σ
  | [] => [e]
  | d :: rest => if d.2 = e.2 then put e [d] ++ rest else e :: d :: rest

inductive Engine | kernel | compiled

variable [Keyed σ]

def spread (move : Move A σ) (table : Table A σ) : Table A σ :=
  table.flatMap fun e => (move e.2).map fun next => (next.1 ⊠ e.1, next.2)

@[inline] def intoBucket (buckets : Array (Table A σ)) (e : A × σ) : Array (Table A σ) :=
  buckets.modify ((hash e.2).toUInt32.toNat % buckets.size) (put e)

/-- The table after the move. -/
@[specialize] def moved (move : Move A σ) (table : Table A σ) : Engine → Table A σ
  | .kernel => ((sortBy (·.1) ((spread move table).map fun e => (Keyed.key e.2, e))).map (·.2)).foldr putFirst []
  | .compiled =>
    let empty := Array.replicate (2 * table.length + 1) []
    let take (buckets) (e : A × σ) :=
      (move e.2).foldl (fun buckets next => intoBucket buckets (next.1 ⊠ e.1, next.2)) buckets
    (table.foldl take empty).foldr (List.reverseAux · ·) []

theorem sumOver_moved (engine : Engine) (move : Move A σ) (table : Table A σ) :
    sumOver f (moved move table engine) = sumOver f (spread move table) := by
  cases engine with
  | kernel =>
    have each : ∀ t : Table A σ, sumOver f (t.foldr putFirst []) = sumOver f t := fun t => by
      induction t with
      | nil => rfl
      | cons e t ih =>
        rw [List.foldr_cons, sumOver_cons, ← ih]
        cases t.foldr putFirst [] with
        | nil => rfl
        | cons d rest => rw [putFirst]; split <;> simp [sumOver_append, sumOver_put, add_zero, Weight.add_assoc]
    rw [moved, each, sumOver_perm ((sortBy_perm _ _).map _)]
    simp [Function.comp_def]
  | compiled =>
    have emptied : ∀ buckets : List (Table A σ),
        sumOver f (buckets.foldr (List.reverseAux · ·) []) = sumOver f buckets.flatten :=
      fun buckets => by
        induction buckets with
        | nil => rfl
        | cons _ _ ih =>
          rw [List.foldr_cons, List.reverseAux_eq, sumOver_append, ih, sumOver_perm (List.reverse_perm _),
            ← sumOver_append]
          rfl
    have one : ∀ (e : A × σ) (buckets : List (Table A σ)) i, i < buckets.length →
        sumOver f (buckets.modify i (put e)).flatten = sumOver f (e :: buckets.flatten) := fun e buckets => by
      induction buckets with
      | nil => nofun
      | cons bucket rest ih =>
        rintro (_ | i) low
        · simp [sumOver_append, sumOver_put, Weight.add_assoc]
        · simp only [List.modify_succ_cons, List.flatten_cons, sumOver_append, ih i (by simpa using low), sumOver_cons]
          ac_rfl
    have all : ∀ (entries : Table A σ) (buckets : Array (Table A σ)), 0 < buckets.size →
        sumOver f (entries.foldl intoBucket buckets).toList.flatten =
          sumOver f entries ⊞ sumOver f buckets.toList.flatten := fun entries => by
      induction entries with
      | nil => simp [Weight.zero_add]
      | cons e _ ih =>
        intro buckets some
        rw [List.foldl_cons, ih _ (by simpa [intoBucket] using some), intoBucket, Array.toList_modify,
          one _ _ _ (by simpa using Nat.mod_lt _ some)]
        simp only [sumOver_cons]; ac_rfl
    have := all (spread move table) (Array.replicate (2 * table.length + 1) []) (by simp)
    rw [moved, ← Array.foldr_toList, emptied]
    simpa [add_zero, spread, List.foldl_flatMap, List.foldl_map] using this

@[specialize] def forwards (engine : Engine) : List (Move A σ) → Table A σ → Table A σ
  | [], table => table
  | move :: moves, table => forwards engine moves (moved move table engine)

theorem sumOver_forwards (engine : Engine) (moves : List (Move A σ)) (table : Table A σ) :
    sumOver f (forwards engine moves table) = sumOver (back moves f) table := by
  induction moves generalizing table with
  | nil => rfl
  | cons move moves ih =>
    rw [forwards, ih, sumOver_moved, spread]
    induction table with
    | nil => rfl
    | cons e _ ih =>
      simp only [List.flatMap_cons, sumOver_append, ih, sumOver_cons, back]
      congr 1
      induction move e.2 with
      | nil => simp [mul_zero]
      | cons _ _ ih => simp only [List.map_cons, sumOver_cons, ih, Weight.mul_add]; ac_rfl

/-- Over all the ways from this state. -/
def valueOf (moves : List (Move A σ)) (first : σ) : A := back moves (fun _ => Weight.one) first

@[specialize] def swept (engine : Engine) (moves : List (Move A σ)) (first : σ) : A :=
  sumOver (fun _ => Weight.one) (forwards engine moves [(Weight.one, first)])

theorem swept_eq (engine : Engine) (moves : List (Move A σ)) (first : σ) :
    swept engine moves first = valueOf moves first := by
  simp [swept, valueOf, sumOver_forwards, add_zero, Weight.one_mul]

end Prover
