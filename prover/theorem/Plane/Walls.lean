import Plane

/-! # Moving a ray, and where a wall cannot go -/

namespace Plane
variable {A B S : Cells} {rows columns : Nat}

theorem iff_shuffle {p q r s : Prop} : ((p ↔ q) ↔ (r ↔ s)) ↔ ((p ↔ r) ↔ (q ↔ s)) := by grind only

theorem iff_chain {p q r : Prop} : ((p ↔ q) ↔ (q ↔ r)) ↔ (p ↔ r) := by grind only

theorem iff_cancel {p q r : Prop} : ((p ↔ r) ↔ (q ↔ r)) ↔ (p ↔ q) := by grind only

theorem not_iff_not {p q : Prop} : (¬ p ↔ ¬ q) ↔ (p ↔ q) := by grind only

theorem Parted.add {ray ray' side side' : Cells} (h : Parted S ray side) (h' : Parted S ray' side') :
    Parted S (Either ray ray') (Either side side') := by
  refine ⟨fun i j p q => ?_, fun i j p q => ?_⟩ <;> unfold Either
  · rw [not_iff_not, iff_shuffle, ← h.1 i j p q, ← h'.1 i j p q, not_iff_not, Classical.not_not]
  · rw [h.2 i j p q, h'.2 i j p q]

/-- Only the rays that pass between two cells of the set matter. -/
theorem Parted.change {ray ray' side : Cells} (h : Parted S ray side)
    (same : ∀ i j, S i j → S i (j + 1) → (ray i j ↔ ray' i j)) : Parted S ray' side :=
  ⟨fun i j p q => (not_congr (same i j p q)).symm.trans (h.1 i j p q), h.2⟩

/-- A connected set is parted along the same rays in only one way, up to swapping the sides. -/
theorem Whole.unique {ray side side' : Cells} (whole : Whole S) (h : Parted S ray side) (h' : Parted S ray side')
    {i j k l : Nat} (p : S i j) (q : S k l) : Either side side' i j ↔ Either side side' k l :=
  whole _ (fun i j p q => ((h.add h').1 i j p q).1 (by simp [Either])) (h.add h').2 i j k l p q

/-- The cells between the rays of two columns. -/
theorem sweep {r c : Nat} (open_below : ∀ i, i + 1 = r → S i (c + 1) → ¬ S r (c + 1)) :
    Parted S (Either (Ray r c) (Ray r (c + 1))) (Ray r (c + 1)) := by
  refine ⟨fun i j _ _ => ?_, fun i j p q => ?_⟩ <;> simp only [Either, Ray] <;> grind

theorem Reached.top (c : Nat) : Reached S columns 0 c :=
  ⟨fun _ _ => False, ⟨by simp [Ray], by simp⟩, by simp⟩

theorem Reached.down {r c : Nat} (gap : ¬ (S r c ∧ S r (c + 1))) :
    Reached S columns r c ↔ Reached S columns (r + 1) c := by
  constructor <;> exact fun ⟨side, h, ends⟩ => ⟨side, h.change (by simp only [Ray]; grind), ends⟩

theorem Reached.across {r c : Nat} (inner : c + 2 < columns) (gap : ¬ (S r (c + 1) ∧ S (r + 1) (c + 1))) :
    Reached S columns (r + 1) c ↔ Reached S columns (r + 1) (c + 1) := by
  have swept := @sweep S (r + 1) c (by grind)
  constructor <;> refine fun ⟨side, h, ends⟩ => ⟨_, (h.add swept).change ?_, ?_⟩ <;> simp only [Either, Ray] <;> grind

/-- A wall from the top to the bottom leaves the first and the last column apart. -/
theorem Reached.not_bottom {c i k : Nat} (whole : Whole S) (within : ∀ i j, S i j → i < rows) (inner : c + 1 < columns)
    (left : S i 0) (right : S k (columns - 1)) : ¬ Reached S columns rows c := by
  intro ⟨side, h, ends⟩
  have plain : Parted S (Ray rows c) (fun _ j => c < j) := ⟨by simp only [Ray]; grind, by simp⟩
  have := whole.unique h plain left right
  simp only [Either] at this
  grind

/-- A wall from the top to the left border cuts off the corner above it. -/
theorem Reached.not_left {r i k : Nat} (whole : Whole S) (wide : 1 < columns) (gap : ¬ (S r 0 ∧ S (r + 1) 0))
    (above : i ≤ r) (left : S i 0) (right : S k (columns - 1)) : ¬ Reached S columns (r + 1) 0 := by
  intro ⟨side, h, ends⟩
  have plain : Parted S (Ray (r + 1) 0) (Ray (r + 1) 0) := by constructor <;> simp only [Ray] <;> grind
  have := whole.unique h plain left right
  simp only [Either, Ray] at this
  grind

theorem Reached.not_right {r c i k : Nat} (whole : Whole S) (within : ∀ i j, S i j → j < c + 2)
    (gap : ¬ (S r (c + 1) ∧ S (r + 1) (c + 1))) (above : i ≤ r) (right : S i (c + 1)) (left : S k 0) :
    ¬ Reached S (c + 2) (r + 1) c := by
  intro ⟨side, h, ends⟩
  have plain : Parted S (Ray (r + 1) c) (Ray (r + 1) (c + 1)) :=
    (sweep (by grind)).change (by simp only [Either, Ray]; grind)
  have := whole.unique h plain left right
  simp only [Either, Ray] at this
  grind

end Plane
