import BalancedGrids.Grids
import Plane.Crossing

/-! # With both colours in one piece

If `0 < K < N`, then every line has both colours. So the colour changes along the top, again down the right side, and
again along the bottom, and two connected colours cannot alternate round the border like that.
-/

namespace BalancedGrids.Proof
open Plane
variable {N K : Nat}

def Shaded (black : Cell N → Bool) (shade : Bool) : Cells :=
  fun i j => ∃ (hi : i < N) (hj : j < N), black (⟨i, hi⟩, ⟨j, hj⟩) = shade

theorem whole_of_onePiece {black : Cell N → Bool} {shade : Bool} (piece : OnePiece Neighbours (black · = shade)) :
    Whole (Shaded black shade) := by
  intro side across down i j k l ⟨_, _, start⟩ ⟨_, _, stop⟩
  suffices ∀ c, Joined Neighbours (black · = shade) _ c → Shaded black shade c.1 c.2 ∧ (side i j ↔ side c.1 c.2) from
    (this _ (piece _ _ start stop)).2
  intro c path
  induction path with
  | start => exact ⟨⟨_, _, start⟩, .rfl⟩
  | @step b c _ next inside ih =>
    have there : Shaded black shade c.1 c.2 := ⟨c.1.2, c.2.2, inside⟩
    have here := ih.1
    refine ⟨there, ih.2.trans ?_⟩
    rcases next with ⟨same, e | e⟩ | ⟨same, e | e⟩ <;> rw [same] at here ⊢
    · rw [← e] at there ⊢; exact across _ _ here there
    · rw [← e] at here ⊢; exact (across _ _ there here).symm
    · rw [← e] at there ⊢; exact down _ _ here there
    · rw [← e] at here ⊢; exact (down _ _ there here).symm

theorem has_both {line : Fin N → Bool} (count : (List.finRange N).countP line = K) (some : K ≠ 0) (not_all : K ≠ N)
    (shade : Bool) : ∃ j, line j = shade := by
  refine Classical.byContradiction fun none => ?_
  cases shade
  · exact not_all (by rw [← count, List.countP_eq_length.2 (by simpa using none), List.length_finRange])
  · exact some (by rw [← count, List.countP_eq_zero.2 (by simpa using none)])

theorem not_both {black : Cell N → Bool} (balanced : Balanced K black)
    (pieces : ∀ shade, OnePiece Neighbours (black · = shade))
    (size : N ≠ 0) (some : K ≠ 0) (not_all : K ≠ N) : False := by
  obtain ⟨n, rfl⟩ := Nat.exists_eq_succ_of_ne_zero size
  have wide : 0 < n := by
    obtain ⟨i, one⟩ := has_both (balanced 0).1 some not_all true
    obtain ⟨j, other⟩ := has_both (balanced 0).1 some not_all false
    have : i.val ≠ j.val := fun same => by simp [Fin.ext same, other] at one
    omega
  let At shade := AtBorder (Shaded black shade) n n
  have cell : ∀ {t shade} (i j : Fin (n + 1)), black (i, j) = shade → OnBorder n n t i j → At shade t :=
    fun i j has on => ⟨i, j, on, i.2, j.2, has⟩
  have top : ∀ shade, ∃ t ≤ n, At shade t := fun shade => (has_both (balanced 0).1 some not_all shade).elim fun j has =>
    ⟨j, j.is_le, cell _ _ has (.inl ⟨rfl, j.is_le, rfl⟩)⟩
  have right : ∀ shade, ∃ t, n ≤ t ∧ t ≤ 2 * n ∧ At shade t := fun shade =>
    (has_both (balanced (.last n)).2 some not_all shade).elim fun i has =>
      ⟨n + i, by omega, by omega, cell _ _ has (show OnBorder n n _ i n by unfold OnBorder; omega)⟩
  have bottom : ∀ shade, ∃ t, 2 * n ≤ t ∧ At shade t := fun shade =>
    (has_both (balanced (.last n)).1 some not_all shade).elim fun j has =>
      ⟨3 * n - j, by omega, cell _ _ has (show OnBorder n n _ n j by unfold OnBorder; omega)⟩
  have apart : ∀ shade, Apart (Shaded black shade) (Shaded black !shade) := fun shade =>
    ⟨whole_of_onePiece (pieces _), whole_of_onePiece (pieces _), fun _ _ ⟨_, _, one⟩ ⟨_, _, other⟩ =>
      by simp [one] at other⟩
  have differ : ∀ {shade s t}, At shade s → At (!shade) t → s ≠ t := by
    rintro shade s _ ⟨i, j, on, one⟩ ⟨k, l, on', other⟩ rfl
    obtain ⟨rfl, rfl⟩ : i = k ∧ j = l := by unfold OnBorder at on on'; omega
    exact (apart shade).disjoint _ _ one other
  have not_first : ∀ {shade s t}, At shade s → At (!shade) t → t ≤ n → ¬ s < t := by
    intro shade s t one two early before
    obtain ⟨s', _, _, three⟩ := right shade
    obtain ⟨t', _, four⟩ := bottom (!shade)
    have := differ three two
    have := differ three four
    refine (apart shade).no_alternation (by omega) (by omega) (fun i j h => ?_) (by omega) one two three four
    rcases h with ⟨_, _, _⟩ | ⟨_, _, _⟩ <;> omega
  obtain ⟨s, _, white⟩ := top false
  obtain ⟨t, _, black⟩ := top true
  have := differ white black
  have := not_first white black
  have := not_first black white
  omega

/-- A grid of one colour is in one piece, and the other colour has no cells. -/
theorem plain (shade other : Bool) : OnePiece (@Neighbours N) fun _ => shade = other := by
  intro a b same _
  have along : ∀ (place : Fin N → Cell N), (∀ i j, Next i j → Neighbours (place i) (place j)) → ∀ i j,
      Joined Neighbours (fun _ => shade = other) a (place i) →
          Joined Neighbours (fun _ => shade = other) a (place j) := by
    intro place next
    suffices ∀ i (low : i < N), Joined Neighbours (fun _ => shade = other) a (place ⟨i, low⟩) ↔
        Joined Neighbours (fun _ => shade = other) a (place ⟨0, a.1.pos⟩) from
      fun i j path => (this j j.2).2 ((this i i.2).1 path)
    intro i
    induction i with
    | zero => exact fun _ => .rfl
    | succ i ih =>
      exact fun low => .trans ⟨(·.step (next _ _ (.inr rfl)) same),
        (·.step (next _ _ (.inl rfl)) same)⟩ (ih (Nat.lt_of_succ_lt low))
  exact along (b.1, ·) (fun _ _ h => .inl ⟨rfl, h⟩) a.2 b.2 (along (·, a.2) (fun _ _ h => .inr ⟨rfl, h⟩) a.1 b.1 .start)

theorem both (N K : Nat) :
    (∃ black : Cell N → Bool, Balanced K black ∧ OnePiece Neighbours (black · = true) ∧
      OnePiece Neighbours (black · = false)) ↔
      N = 0 ∨ K = 0 ∨ K = N := by
  constructor
  · intro ⟨black, balanced, one, other⟩
    have := not_both balanced (Bool.rec other one)
    grind only
  · rintro (rfl | rfl | rfl)
    · exact ⟨fun _ => false, (·.elim0), plain _ _, plain _ _⟩
    · exact ⟨fun _ => false, by simp [Balanced], plain _ _, plain _ _⟩
    · exact ⟨fun _ => true, by simp [Balanced], plain _ _, plain _ _⟩

end BalancedGrids.Proof
