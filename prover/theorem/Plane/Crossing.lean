import Plane.Walls

/-! # Two connected sets cannot cross -/

namespace Plane
variable {A B S : Cells}

/-- Two connected sets with no cell in common. -/
structure Apart (A B : Cells) : Prop where
  first : Whole A
  second : Whole B
  disjoint : ∀ i j, A i j → ¬ B i j

theorem Apart.swap (h : Apart A B) : Apart B A := ⟨h.second, h.first, fun i j b a => h.disjoint i j a b⟩

/-- Move a ray's foot through `A`, from one cell to another. `mark` must change exactly when the ray sweeps over just
one of two chosen cells, and then it says whether those end up on the same side. -/
theorem Apart.follow (h : Apart A B) (mark : Cells) {p q p' q' : Nat}
    (across : ∀ r c, A r c → A r (c + 1) → ((mark r c ↔ mark r (c + 1)) ↔ (Ray r (c + 1) p q ↔ Ray r (c + 1) p' q')))
    (down : ∀ r c, A r c → A (r + 1) c → (mark r c ↔ mark (r + 1) c)) {r c r' c' : Nat} (start : A r c)
    (stop : A r' c') :
    ∃ side, Parted B (Either (Ray r c) (Ray r' c')) side ∧ ((side p q ↔ side p' q') ↔ (mark r c ↔ mark r' c')) := by
  have disjoint := h.disjoint
  refine (h.first (fun y x => ∃ side, Parted B (Either (Ray r c) (Ray y x)) side ∧
    ((side p q ↔ side p' q') ↔ (mark r c ↔ mark y x))) ?_ ?_ _ _ _ _ start stop).1
    ⟨fun _ _ => False, ⟨by simp [Either], by simp⟩, by simp⟩
  · intro y x one other
    have swept := @sweep B y x fun _ _ _ => disjoint _ _ other
    have marked := across y x one other
    constructor <;> intro ⟨side, parted, ends⟩
    · refine ⟨_, (parted.add swept).change fun _ _ _ _ => not_congr (not_iff_not.trans iff_chain), ?_⟩
      rw [Either, Either, not_iff_not, @iff_shuffle (side p q), ends, ← marked, iff_chain]
    · refine ⟨_, (parted.add swept).change fun _ _ _ _ => not_congr (not_iff_not.trans iff_cancel), ?_⟩
      rw [Either, Either, not_iff_not, @iff_shuffle (side p q), ends, ← marked, iff_cancel]
  · intro y x one other
    have same : ∀ i j, B i j → (Ray y x i j ↔ Ray (y + 1) x i j) := fun i j b => by
      have : ¬ (i = y ∧ j = x) := fun ⟨e, f⟩ => disjoint _ _ one (e ▸ f ▸ b)
      simp only [Ray]; omega
    rw [down y x one other]
    constructor <;>
      exact fun ⟨side, parted, ends⟩ => ⟨side, parted.change fun i j b _ => by rw [Either, Either, same i j b], ends⟩

/-- They do not make a chequered 2×2 square. -/
theorem Apart.no_square (h : Apart A B) {r c : Nat} (a : A r c) (b : B r (c + 1)) (a' : A (r + 1) (c + 1))
    (b' : B (r + 1) c) : False := by
  have disjoint := h.disjoint
  obtain ⟨side, parted, ends⟩ := h.follow (fun y x => x = c ∧ r < y) (p := r) (q := c + 1) (p' := r + 1) (q' := c)
    (by simp only [Ray]; grind) (by grind) a a'
  have plain : Parted B (Either (Ray r c) (Ray (r + 1) (c + 1))) (Ray (r + 1) (c + 1)) := by
    constructor <;> simp only [Either, Ray] <;> grind
  have := h.second.unique parted plain b b'
  simp only [Either, Ray] at this
  grind

/-- The cell is on the border of a board whose last row and column are `bottom` and `right`, so many steps clockwise
from the top left corner. -/
def OnBorder (bottom right steps i j : Nat) : Prop :=
  (i = 0 ∧ j ≤ right ∧ steps = j) ∨ (j = right ∧ 0 < i ∧ i ≤ bottom ∧ steps = right + i) ∨
  (i = bottom ∧ j < right ∧ steps + j = 2 * right + bottom) ∨
  (j = 0 ∧ 0 < i ∧ i < bottom ∧ steps + i = 2 * right + 2 * bottom)

/-- Has a ray swept over the border cell `(i, j)` an odd number of times, on its way from the corner to `(r, c)`? -/
def Swept (right r c i j : Nat) : Prop := (i = 0 ∧ j ≤ c) ∨ (0 < i ∧ j = right ∧ c = right ∧ i < r)

variable {bottom right : Nat}

/-- A ray from the border parts the rest in a way that can be written down. -/
theorem from_border {t r c : Nat} (high : 0 < bottom) (wide : 0 < right) (on : OnBorder bottom right t r c)
    (within : ∀ i j, B i j → i ≤ bottom ∧ j ≤ right) (outside : ¬ B r c) :
    ∃ side, Parted B (Ray r c) side ∧
      ∀ s i j, OnBorder bottom right s i j → B i j → (s < t ↔ ¬ (side i j ↔ Swept right r c i j)) := by
  have other : ∀ i j, B i j → ¬ (i = r ∧ j = c) := by grind
  rcases on with on | on | on | on
  · exact ⟨fun _ _ => False, ⟨by simp only [Ray]; grind, by simp⟩,
      fun s i j there b => by have := other i j b; simp only [Swept, false_iff]; unfold OnBorder at there; omega⟩
  · exact ⟨fun _ _ => False, ⟨by simp only [Ray]; grind, by simp⟩,
      fun s i j there b => by have := other i j b; simp only [Swept, false_iff]; unfold OnBorder at there; omega⟩
  · exact ⟨fun _ j => c < j, ⟨by simp only [Ray]; grind, by simp⟩,
      fun s i j there b => by have := other i j b; simp only [Swept]; unfold OnBorder at there; omega⟩
  · exact ⟨fun i j => ¬ (j = 0 ∧ i < r), ⟨by simp only [Ray]; grind, by grind⟩,
      fun s i j there b => by have := other i j b; simp only [Swept]; unfold OnBorder at there; omega⟩

theorem swept_across {s i j r c : Nat} (high : 0 < bottom) (on : OnBorder bottom right s i j)
    (within : r ≤ bottom ∧ c + 1 ≤ right) (other : ¬ (i = r ∧ j = c + 1)) :
    (Swept right r c i j ↔ Swept right r (c + 1) i j) ↔ ¬ Ray r (c + 1) i j := by
  simp only [Swept, Ray]; unfold OnBorder at on; grind

theorem swept_down {i j r c : Nat} (other : ¬ (i = r ∧ j = c)) : Swept right r c i j ↔ Swept right (r + 1) c i j := by
  simp only [Swept]; omega

/-- The set has the cell that is so many steps round the border. -/
def AtBorder (S : Cells) (bottom right steps : Nat) : Prop := ∃ i j, OnBorder bottom right steps i j ∧ S i j

/-- They do not alternate round the border. -/
theorem Apart.no_alternation (h : Apart A B) (high : 0 < bottom) (wide : 0 < right)
    (within : ∀ i j, A i j ∨ B i j → i ≤ bottom ∧ j ≤ right) {s t s' t' : Nat} (order : s < t ∧ t < s' ∧ s' < t') :
    AtBorder A bottom right s → AtBorder B bottom right t → AtBorder A bottom right s' →
        ¬ AtBorder B bottom right t' := by
  intro ⟨r, c, on_a, a⟩ ⟨p, q, on_b, b⟩ ⟨r', c', on_a', a'⟩ ⟨p', q', on_b', b'⟩
  have other : ∀ {i j y x}, B i j → A y x → ¬ (i = y ∧ j = x) := fun b a ⟨e, f⟩ => h.disjoint _ _ a (e ▸ f ▸ b)
  obtain ⟨side, parted, ends⟩ := h.follow (fun y x => Swept right y x p q ↔ Swept right y x p' q')
    (p := p) (q := q) (p' := p') (q' := q')
    (fun y x _ next => by
      have one := swept_across high on_b (within _ _ (.inl next)) (other b next)
      have two := swept_across high on_b' (within _ _ (.inl next)) (other b' next)
      rw [@iff_shuffle (Swept right y x p q), one, two, not_iff_not])
    (fun y x here _ => by rw [swept_down (other b here), swept_down (other b' here)]) a a'
  obtain ⟨one, by_one, says⟩ := from_border high wide on_a (fun i j b => within i j (.inr b)) (h.disjoint _ _ a)
  obtain ⟨two, by_two, says'⟩ := from_border high wide on_a' (fun i j b => within i j (.inr b)) (h.disjoint _ _ a')
  have same := h.second.unique parted (by_one.add by_two) b b'
  have := mt (says _ _ _ on_b b).2 (by omega)
  have := mt (says _ _ _ on_b' b').2 (by omega)
  have := (says' _ _ _ on_b b).1 (by omega)
  have := mt (says' _ _ _ on_b' b').2 (by omega)
  simp only [Either] at same
  clear says says' other within order
  grind only

end Plane
