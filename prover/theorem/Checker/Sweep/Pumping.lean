import Checker.Sweep.Transfer

/-! # Why what holds for a strand's first few strips holds for all of them -/

namespace Prover
variable {σ : Type} {first : σ}

/-- The value of the strip with so many blocks. -/
def withBlocks {A : Type} [Weight A] (first : σ) (start block ending : List (Move A σ)) (number : Nat) : A :=
  back start (blocks block number (valueOf ending)) first

/-! ## Counts -/

/-- q₀·a(i) + q₁·a(i + stride) + … -/
def applied (stride : Nat) (a : Nat → Int) (i : Nat) : List Int → Int
  | [] => 0
  | q :: polynomial => q * a i + applied stride a (i + stride) polynomial

def Transfer.applied (T : Transfer Int σ) : List Int → (vector sum : List Int) → List Int
  | [], _, sum => sum
  | q :: polynomial, vector, sum =>
    T.applied polynomial (pulledThrough T.block vector) (List.zipWith (· + q * ·) sum vector)

/-- Does the polynomial take the vectors from so many blocks on to 0? -/
def Transfer.annihilates (T : Transfer Int σ) (number : Nat) (polynomial : List Int) : Bool :=
  (T.applied polynomial (T.through number T.ending).2 (T.states.map fun _ => 0)).all (· == 0)

theorem Transfer.Is.recurs {T : Transfer Int σ} {start block ending : List (Move Int σ)}
    (h : T.Is first start block ending)
    {number : Nat} {polynomial : List Int} (zero : T.annihilates number polynomial = true) (j : Nat) :
    Prover.applied 1 (withBlocks first start block ending) (j + number) polynomial = 0 := by
  let R (f : σ → Int) := back start (blocks block j f) first
  have linear : ∀ f g q, R (fun s => g s + q * f s) = R g + q * R f := fun f g q => by
    simpa [R, blocks, Weight.add, Weight.mul] using congrFun (show back start (blocks block j fun s => g s ⊞ q ⊠ f s) =
      fun s => back start (blocks block j g) s ⊞ q ⊠ back start (blocks block j f) s by
        simp only [blocks, back_add, back_mul]) first
  have sums : ∀ polynomial number g, ∃ sum : σ → Int,
      T.applied polynomial (T.states.map (blocks block number (valueOf ending))) (T.states.map g) = T.states.map sum ∧
      R sum = R g +
        Prover.applied 1 (withBlocks first start block ending) (j + number) polynomial := fun polynomial => by
    induction polynomial with
    | nil => exact fun _ g => ⟨g, rfl, by simp [Prover.applied]⟩
    | cons q polynomial ih =>
      intro number g
      obtain ⟨sum, vector, value⟩ := ih (1 + number) fun s => g s + q * blocks block number (valueOf ending) s
      refine ⟨sum, ?_, ?_⟩
      · rw [← vector, blocks_add, Transfer.applied, h.block]; simp [blocks]
      · rw [value, linear, Prover.applied, withBlocks, blocks_add,
          show j + (1 + number) = j + number + 1 by omega, Int.add_assoc]
  obtain ⟨sum, vector, value⟩ := sums polynomial number fun _ => 0
  simp only [Transfer.annihilates, h.ending, h.through, vector, List.all_eq_true, List.forall_mem_map,
    beq_iff_eq] at zero
  have : R sum = R fun _ => 0 := h.agree zero j
  omega

/-! ## Optima -/

def isAtMost (a b : Cost) : Bool := cheaper a b == a

theorem squeeze {a b c : Cost} (one : isAtMost a b = true) (two : isAtMost b c = true) (three : isAtMost c a = true) :
    b = a ∧ c = b := by
  cases a <;> cases b <;> cases c <;> simp [isAtMost, cheaper] at * <;> omega

/-- From so many blocks on, does each `period` add the `step`? Only the states that gain just that bound it from
above. -/
def Transfer.gains (T : Transfer Cost σ) (number period : Nat) (step : Int) : Bool :=
  let vector := (T.through number T.ending).2
  let later := T.through period vector
  let tight := List.zipWith (fun old new => if new = together (some step) old then old else none) vector later.2
  let theirs := T.through period tight
  (List.zipWith (fun old new => isAtMost (together (some step) old) new) vector later.2).all id &&
    theirs.1 == later.1 &&
    (List.zipWith (fun old new => isAtMost new (together (some step) old)) tight theirs.2).all id

theorem Transfer.Is.repeats {T : Transfer Cost σ} {start block ending : List (Move Cost σ)}
    (h : T.Is first start block ending)
    {number period : Nat} {step : Int} (positive : 0 < period) (gains : T.gains number period step = true) (j : Nat) :
    withBlocks first start block ending (j + period + number) = together (some step)
    (withBlocks first start block ending (j + number)) := by
  simp only [withBlocks, blocks_add _ _ number]
  simp only [Transfer.gains, h.ending, h.through, List.zipWith_map, List.zipWith_self, Bool.and_eq_true,
    List.all_eq_true,
    List.forall_mem_map, beq_iff_eq, List.map_inj_left, List.mem_range, id] at gains
  generalize blocks block number (valueOf ending) = u at gains
  generalize made : (fun s => if blocks block period u s = together (some step) (u s) then u s else none) = w at gains
  obtain ⟨⟨lower, equal⟩, upper⟩ := gains
  let R (j : Nat) (f : σ → Cost) := back start (blocks block j f) first
  have monotone : ∀ {f g} j, (∀ s ∈ T.states, isAtMost (f s) (g s) = true) →
      isAtMost (R j f) (R j g) = true := fun {f g} j below => by
    have := h.agree (f := fun s => f s ⊞ g s) (g := f) (fun s listed => beq_iff_eq.1 (below s listed)) j
    simp only [blocks, back_add] at this
    exact beq_iff_eq.2 this
  have shifted : ∀ f j, R j (fun s => together (some step) (f s)) = together (some step) (R j f) := fun f j => by
    show back start (blocks block j fun s => (some step : Cost) ⊠ f s) first = _
    simp only [blocks, back_mul]; rfl
  have squeezed : ∀ j, R j w = R j u →
      R (j + period) u = together (some step) (R j u) ∧ R (j + period) w = R (j + period) u :=
    fun j same => by
      have one := monotone j lower
      have other := monotone (g := fun s => together (some step) (w s)) j (by simpa only [← made] using upper)
      have between := monotone (f := u) (g := w) (j + period) fun s _ => by
        simp only [← made]; split <;> cases u s <;> simp [isAtMost, cheaper]
      rw [shifted, show R j (blocks block period _) = R (j + period) _ by simp only [R, blocks_add]; rfl] at one other
      rw [same, made] at other
      exact squeeze one between other
  have same : ∀ j, R j w = R j u := fun j => by
    induction j using Nat.strongRecOn with
    | ind j ih =>
      by_cases early : j < period
      · exact equal j early
      · exact Nat.sub_add_cancel (Nat.le_of_not_lt early) ▸ (squeezed _ (ih (j - period) (by omega))).2
  exact (squeezed j (same j)).1

end Prover
