/-! # Connected sets of cells in the plane

Everything here comes from one device. A *ray* runs straight up from a point, and a set of cells is *parted* along some
rays if its cells can be put on two sides, so that adjacent ones differ exactly where a ray passes between them. The
ray's foot can be moved along any path that the set does not cross, by changing the side of the cells that the ray
sweeps over. Where no ray is left, a connected set lies all on one side.
-/

namespace Plane

/-- A set of cells, by row and column. -/
abbrev Cells := Nat → Nat → Prop

/-- Adjacent cells of `S` are on different sides exactly if they are in one row, and `ray` has the left one. -/
def Parted (S ray side : Cells) : Prop :=
  (∀ i j, S i j → S i (j + 1) → (¬ ray i j ↔ (side i j ↔ side i (j + 1)))) ∧
  (∀ i j, S i j → S (i + 1) j → (side i j ↔ side (i + 1) j))

/-- The set is in one piece: what its adjacent cells agree on, all its cells agree on. -/
def Whole (S : Cells) : Prop :=
  ∀ side : Cells, (∀ i j, S i j → S i (j + 1) → (side i j ↔ side i (j + 1))) →
    (∀ i j, S i j → S (i + 1) j → (side i j ↔ side (i + 1) j)) → ∀ i j k l, S i j → S k l → (side i j ↔ side k l)

/-- The cells that are in just one of the two sets. -/
def Either (A B : Cells) : Cells := fun i j => ¬ (A i j ↔ B i j)

/-- It runs up the right side of column `c`, from the top of row `r`. -/
def Ray (r c : Nat) : Cells := fun i j => j = c ∧ i < r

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

/-! ## Walls

A wall runs along the sides of cells, and never between two cells of the set. The point `(r, c)` is the bottom right
corner of the cell `(r - 1, c)`, so its ray is `Ray r c`. -/

/-- What follows if a wall leads from the top to this point, and touches no other border. -/
def Reached (S : Cells) (columns r c : Nat) : Prop :=
  ∃ side, Parted S (Ray r c) side ∧ ∀ i, ¬ side i 0 ∧ ¬ side i (columns - 1)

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

/-! ## Two sets -/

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
