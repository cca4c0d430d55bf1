import Checker.Sweep.Strands
import Checker.Sweep.Pumping

/-! # A formula for every n

The evidence shows that the true answers form a sequence of the claimed kind. So the formula holds for ever if it does
for long enough. -/

namespace Prover
variable {F : Family}

theorem in_a_strand (some : 0 < F.strands.length) {start i : Nat}
    (late : F.short.length + F.strands.length * start ≤ i) :
    ∃ turn k, turn < F.strands.length ∧ start ≤ k ∧ i = F.short.length + (F.strands.length * k + turn) :=
  ⟨_, (i - F.short.length) / F.strands.length, Nat.mod_lt (i - F.short.length) some,
    (Nat.le_div_iff_mul_le some).2 (by rw [Nat.mul_comm]; omega), by rw [Nat.div_add_mod]; omega⟩

/-! ## Counts -/

theorem applied_congr {stride stride' i i' : Nat} {a b : Nat → Int} (h : ∀ k, a (i + stride * k) = b (i' + stride' * k))
    (polynomial : List Int) : applied stride a i polynomial = applied stride' b i' polynomial := by
  induction polynomial generalizing i i' with
  | nil => rfl
  | cons q _ ih =>
    rw [applied, applied, ih (i' := i' + stride') fun k => by have := h (k + 1); grind]
    simp_all [show a i = b i' from h 0]

theorem applied_add (stride : Nat) (a b : Nat → Int) (c : Int) (i : Nat) (polynomial : List Int) :
    applied stride (fun i => c * a i + b i) i polynomial =
      c * applied stride a i polynomial + applied stride b i polynomial := by
  induction polynomial generalizing i <;> grind [applied]

theorem applied_zero {stride i : Nat} {a : Nat → Int} {polynomial : List Int} (some : 0 < stride)
    (h : ∀ j, i ≤ j → j < i + stride * polynomial.length → a j = 0) :
    applied stride a i (polynomial ++ [1]) = a (i + stride * polynomial.length) := by
  induction polynomial generalizing i with
  | nil => simp [applied]
  | cons q _ ih =>
    rw [List.length_cons, Nat.mul_succ] at h ⊢
    rw [List.cons_append, applied, ih fun j _ _ => h j (by omega) (by omega),
      h i (by omega) (by omega), Int.mul_zero, Int.zero_add]
    exact congrArg a (by omega)

/-- The errors of a formula follow the recurrence that the sequence does. -/
theorem recurring_for_ever {stride start settled : Nat} {a : Nat → Int} {polynomial coefficients : List Int}
    (some : 0 < stride)
    (recurs : ∀ i ≥ start, applied stride a i (polynomial ++ [1]) = 0) (late : start + coefficients.length ≤ settled)
    (early : ∀ i ≥ settled, i < settled + stride * polynomial.length → a i = recurring a i coefficients) :
    ∀ i ≥ settled, a i = recurring a i coefficients := by
  have theirs : ∀ coefficients : List Int, ∀ i ≥ start + coefficients.length,
      applied stride (recurring a · coefficients) i (polynomial ++ [1]) = 0 := fun coefficients => by
    induction coefficients with
    | nil => intro i _; rw [applied_zero some (by simp [recurring])]; rfl
    | cons c rest ih =>
      intro i late
      simp only [List.length_cons] at late
      have earlier : ∀ b : Nat → Int, applied stride (fun i => b (i - 1)) i (polynomial ++ [1]) =
          applied stride b (i - 1) (polynomial ++ [1]) :=
        fun b => by apply applied_congr; exact fun k => congrArg b (by omega)
      simp only [recurring]
      rw [applied_add, earlier a, earlier (recurring a · rest), recurs _ (by omega), ih _ (by omega)]; simp
  intro i
  induction i using Nat.strongRecOn with
  | ind i ih =>
    intro after
    by_cases soon : i < settled + stride * polynomial.length
    · exact early i after soon
    obtain ⟨j, rfl⟩ : ∃ j, i = j + stride * polynomial.length := ⟨i - stride * polynomial.length, by omega⟩
    have := applied_add stride (recurring a · coefficients) a (-1) j (polynomial ++ [1])
    rw [applied_zero some fun k _ low => by have := ih k low (by omega); omega, theirs _ _ (by omega),
      recurs _ (by omega)] at this
    omega

/-- The polynomial is given without its last coefficient, which is 1. -/
def countsFollow (engine : Engine) (F : Family) (terms coefficients : List Int) (start : Nat) (polynomial : List Int) :
    Bool :=
  let settled := max terms.length (F.short.length + F.strands.length * start + coefficients.length)
  let length := settled + F.strands.length * polynomial.length
  (counting.answers engine F (fun _ T => T.annihilates start (polynomial ++ [1])) length).any fun found =>
    let values := Index.ofList found
    let a (i : Nat) := (values.first i).getD 0
    (List.range length).all fun i => a i == if i < terms.length then terms[i]! else recurring a i coefficients

theorem countsFollow_sound {engine : Engine} {terms coefficients polynomial : List Int} {start : Nat}
    (h : countsFollow engine F terms coefficients start polynomial = true) :
    (Formula.count terms coefficients).Holds F := by
  obtain ⟨found, made, early⟩ := Option.any_eq_true _ _ |>.1 h
  obtain ⟨valid, some, rfl, strands⟩ := counting.answers_sound made
  generalize chosen : max terms.length _ = settled at early
  have natural : ∀ i, ((counting.answer F i).toNat : Int) = counting.answer F i ∧
      (F.member i).HasSolutions (counting.answer F i).toNat :=
    fun i => (counting.answer_sound valid i).elim fun _ ⟨same, exact⟩ => by simpa [same] using exact
  have recurs : ∀ i ≥ F.short.length + F.strands.length * start,
      applied F.strands.length (counting.answer F) i (polynomial ++ [1]) = 0 := by
    intro i late
    obtain ⟨turn, k, low, enough, rfl⟩ := in_a_strand some late
    obtain ⟨T, sound, zero⟩ := strands turn low
    refine (applied_congr (fun m => ?_) _).trans (Transfer.Is.recurs sound zero (F.strands[turn].repeats + k - start))
    rw [show _ + _ * m = F.short.length + (F.strands.length * (k + m) + turn) by grind, (counting.answer_long low _).1]
    exact congrArg (counting.withBlocks _) (by omega)
  refine ⟨fun i => (counting.answer F i).toNat, fun i => ⟨(natural i).2, ?_⟩⟩
  simp only [fun i => (natural i).1]
  generalize counting.answer F = a at early recurs
  generalize size : settled + _ = length at early
  have same : ∀ coefficients, ∀ i < length,
      recurring (fun i => ((List.range length).map a)[i]?.getD 0) i coefficients = recurring a i coefficients :=
    fun coefficients => by
      induction coefficients with
      | nil => exact fun _ _ => rfl
      | cons _ _ ih => intro i low; have low : i - 1 < length := by omega
                       rw [recurring, recurring, ih _ low]; simp [low]
  replace early : ∀ i < length, a i = if i < terms.length then terms[i]!
      else recurring a i coefficients := fun i low => by
    have := List.all_eq_true.1 early i (List.mem_range.2 low)
    simp only [Index.first_ofList, same _ i low] at this
    simpa [low] using this
  by_cases low : i < length
  · exact early i low
  rw [if_neg (by omega)]
  exact recurring_for_ever (settled := settled) some recurs (by omega)
    (fun j _ _ => (early j (by omega)).trans (if_neg (by omega))) i (by omega)

/-! ## Optima -/

/-- From `start` blocks on, each `period` blocks add the `step` to the least cost. -/
structure Gain where (start period : Nat) (step : Int)
  deriving Inhabited

def optimaFollow (engine : Engine) (F : Family) (g : Goal) (terms : List (Option Int)) (steps : List Int)
    (gains : List Gain) : Bool :=
  let turns := F.strands.length
  let start := (gains.map (·.start)).foldr max 0
  let common := gains.foldr (fun gain => Nat.lcm (turns * gain.period)) steps.length
  let length := max terms.length (F.short.length + turns * start + steps.length) + 2 * common
  let test (turn : Nat) (T : Transfer Cost State) :=
    let gain := gains[turn]!
    0 < gain.period && gain.start ≤ start && common % (turns * gain.period) == 0 &&
      T.gains gain.start gain.period gain.step
  0 < common && common % steps.length == 0 && ((optimising g).answers engine F test length).any fun found =>
    let values := Index.ofList found
    let a (i : Nat) := optimumOf g (F.member i).constant (values.first i).join
    (List.range length).all fun i =>
      a i == if i < terms.length then terms[i]!
        else (a (i - steps.length)).map (· + steps[(i - terms.length) % steps.length]!)

theorem optimaFollow_sound {engine : Engine} {g : Goal} {terms : List (Option Int)} {steps : List Int}
    {gains : List Gain}
    (h : optimaFollow engine F g terms steps gains = true) : (Formula.optimum g terms steps).Holds F := by
  simp only [optimaFollow] at h
  generalize (gains.map _).foldr max 0 = start, gains.foldr _ steps.length = common at h
  generalize chosen : max terms.length _ = settled at h
  simp only [Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq, Option.any_eq_true] at h
  obtain ⟨⟨positive, multiple⟩, found, made, early⟩ := h
  obtain ⟨valid, some, rfl, strands⟩ := (optimising g).answers_sound made
  obtain ⟨a, defined⟩ : ∃ a : Nat → Option Int,
      ∀ i, a i = optimumOf g (F.member i).constant ((optimising g).answer F i) := ⟨_, fun _ => rfl⟩
  refine ⟨a, fun i => ⟨defined i ▸ (optimising g).answer_sound valid i, ?_⟩⟩
  replace early : ∀ i < settled + 2 * common, a i =
      if i < terms.length then terms[i]!
          else (a (i - steps.length)).map (· + steps[(i - terms.length) % steps.length]!) := fun i low => by
    simpa [defined, low, show i - steps.length < settled + 2 * common by omega] using
      List.all_eq_true.1 early i (List.mem_range.2 low)
  -- A common period apart, the late terms go up evenly.
  have even : ∀ i ≥ F.short.length + F.strands.length * start,
      ∃ d : Int, ∀ m : Nat, a (i + common * m) = (a i).map (· + d * m) := by
    intro i late
    obtain ⟨turn, k, low, enough, rfl⟩ := in_a_strand some late
    obtain ⟨T, sound, passes⟩ := strands turn low
    generalize gains[turn]! = gain at passes
    simp only [Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at passes
    obtain ⟨periods, rfl⟩ := Nat.dvd_of_mod_eq_zero passes.1.2
    have later : ∀ n : Nat,
        (optimising g).withBlocks F.strands[turn] (F.strands[turn].repeats + (k + gain.period * n)) =
        ((optimising g).withBlocks F.strands[turn] (F.strands[turn].repeats + k)).map (gain.step * n + ·) := fun n => by
      induction n with
      | zero => simp
      | succ n ih =>
        have : (optimising g).withBlocks F.strands[turn] _ = together _ ((optimising g).withBlocks F.strands[turn] _) :=
          Transfer.Is.repeats sound passes.1.1.1 passes.2 (F.strands[turn].repeats + (k + gain.period * n) - gain.start)
        rw [Nat.add_right_comm _ gain.period, Nat.sub_add_cancel (by omega), ih] at this
        rw [Nat.mul_succ, ← Nat.add_assoc k, ← Nat.add_assoc, this]
        cases (optimising g).withBlocks F.strands[turn] (_ + k) <;> simp [together]; grind
    refine ⟨((if g.colours.isSome then 0 else gain.period * F.strands[turn].constantStep) +
      signOf g * gain.step) * periods, fun m => ?_⟩
    rw [show _ + _ * m = F.short.length + (F.strands.length * (k + gain.period * (periods * m)) + turn) by grind]
    simp only [defined, (optimising g).answer_long low, later, optimumOf, Option.map_map]
    exact Option.map_congr fun cost _ => by simp only [Function.comp]; split <;> grind
  by_cases low : i < settled + 2 * common
  · exact early i low
  obtain ⟨j, m, rfl, after, soon⟩ : ∃ j m, i = j + common * m ∧ settled ≤ j ∧ j < settled + common :=
    ⟨settled + (i - settled) % common, (i - settled) / common,
      by have := Nat.mod_add_div (i - settled) common; omega, by omega,
      by have := Nat.mod_lt (i - settled) positive; omega⟩
  obtain ⟨⟨d, ours⟩, e, theirs⟩ := And.intro (even j (by omega)) (even (j - steps.length) (by omega))
  have says : ∀ m, (a (j + common * m) = if j + common * m < terms.length then terms[j + common * m]! else
      (a (j + common * m - steps.length)).map (· + steps[(j + common * m - terms.length) % steps.length]!)) ↔
      (a j).map (· + d * m) =
        (a (j - steps.length)).map (· + e * m + steps[(j - terms.length) % steps.length]!) := fun m => by
    rw [if_neg (by omega), Nat.sub_add_comm (k := steps.length) (by omega),
      Nat.sub_add_comm (k := terms.length) (by omega), ours, theirs,
      Option.map_map, show (j - terms.length + common * m) % steps.length = (j - terms.length) % steps.length by
        simp [Nat.add_mod, Nat.mul_mod, multiple]]
    rfl
  have one := (says 0).1 (early _ (by omega))
  have other := (says 1).1 (early _ (by omega))
  rw [says]
  generalize a j = value, a (j - steps.length) = before, steps[(j - terms.length) % steps.length]! = step at one other
  cases value <;> cases before <;> simp at one other ⊢
  rw [show d = e by omega]; omega

/-! ## Any formula -/

inductive FormulaEvidence
  | polynomial (start : Nat) (coefficients : List Int)
  | gains (gains : List Gain)

/-- Whether there is a solution is an optimum in which nothing has a cost. -/
def formulaFollows (engine : Engine) (F : Family) : Formula → FormulaEvidence → Bool
  | .count terms coefficients, .polynomial start polynomial => countsFollow engine F terms coefficients start polynomial
  | .optimum g terms steps, .gains gains => optimaFollow engine F g terms steps gains
  | .possible terms period, .gains gains =>
    optimaFollow engine F ⟨false, some []⟩ (terms.map (if · then some 0 else none)) (.replicate period 0) gains
  | _, _ => false

theorem formulaFollows_sound {engine : Engine} {formula : Formula} {evidence : FormulaEvidence}
    (h : formulaFollows engine F formula evidence = true) : formula.Holds F := by
  cases formula <;> cases evidence <;> simp only [formulaFollows, reduceCtorEq] at h
  case count.polynomial => exact countsFollow_sound h
  case optimum.gains => exact optimaFollow_sound h
  case possible.gains terms period _ =>
    obtain ⟨a, holds⟩ := optimaFollow_sound h
    have possible : ∀ i, (F.member i).IsPossible ↔ (a i).isSome = true := fun i => by
      have := (holds i).1
      cases value : a i <;> simp only [value, Strip.HasOptimum] at this
      · simpa using this
      · exact iff_of_true (this.1.imp fun _ => And.left) rfl
    intro i
    rw [possible, possible, (holds i).2]
    by_cases early : i < terms.length <;> simp [early]

end Prover
