/-! ### A formula, as a mathematician would state it -/

def firstFew (F : Family) (number : Nat) : List Int := (List.range number).map fun i : Nat => F.first + i

theorem map_firstFew {α : Type} [Inhabited α] {F : Family} {a : Nat → α} {terms : List α}
    (h : ∀ i < terms.length, a i = terms[i]!) :
    (firstFew F terms.length).map (fun n => a (n - F.first).toNat) = terms :=
  List.ext_getElem (by simp [firstFew]) fun i _ low => by
    simp [firstFew, show (F.first + i - F.first).toNat = i by omega, h i low, low]

theorem possible_just_when {F : Family} {terms : List Bool} {period : Nat} (h : (Formula.possible terms period).Holds F)
    (condition : Int → Prop) (fits : 0 < period ∧ period ≤ terms.length)
    (early : ∀ i < terms.length, terms[i]! = true ↔ condition (F.first + i))
    (late : ∀ n, F.first + terms.length ≤ n → (condition n ↔ condition (n - period))) :
    ∀ n ≥ F.first, (F.strip n).IsPossible ↔ condition n := by
  suffices ∀ i, (F.member i).IsPossible ↔ condition (F.first + i) from
    fun n _ => (this _).trans (.of_eq (congrArg condition (by omega)))
  intro i
  induction i using Nat.strongRecOn with
  | ind i ih =>
    rw [h i]
    split
    · exact early i ‹_›
    · rw [ih _ (by omega), late (F.first + i) (by omega)]; exact .of_eq (congrArg condition (by omega))

def combination (a : Int → Nat) (n back : Int) : List Int → Int
  | [] => 0
  | c :: coefficients => c * a (n - back) + combination a n (back + 1) coefficients

theorem counts_recur {F : Family} {terms : List Nat} {coefficients : List Int}
    (h : (Formula.count (terms.map Int.ofNat) coefficients).Holds F) (fits : coefficients.length ≤ terms.length) :
    ∃ a : Int → Nat, (∀ n ≥ F.first, (F.strip n).HasSolutions (a n)) ∧ (firstFew F terms.length).map a = terms ∧
      ∀ n ≥ F.first + terms.length, a n = combination a n 1 coefficients := by
  obtain ⟨a, h⟩ := h
  refine ⟨fun n => a (n - F.first).toNat, fun _ _ => (h _).1, map_firstFew fun i low => ?_, fun n late => ?_⟩
  · exact Int.ofNat_inj.1 (by simpa [low] using (h i).2)
  have same : ∀ (coefficients : List Int) (i : Nat) (back : Int), n - back + 1 = F.first + i → coefficients.length ≤ i →
      recurring (a ·) i coefficients = combination (fun n => a (n - F.first).toNat) n back coefficients := by
    intro coefficients
    induction coefficients with
    | nil => exact fun _ _ _ _ => rfl
    | cons c rest ih =>
      intro i back here long
      rw [List.length_cons] at long
      rw [recurring, combination, ih (i - 1) (back + 1) (by omega) (by omega)]
      rw [show (n - back - F.first).toNat = i - 1 by omega]
  rw [(h _).2, if_neg (by rw [List.length_map]; omega)]
  exact same _ _ _ (by omega) (by omega)

theorem optima_recur {F : Family} {goal : Goal} {terms : List (Option Int)} {steps : List Int}
    (h : (Formula.optimum goal terms steps).Holds F) (step : Nat → Int) (start period : Int)
    (fits : start = F.first + terms.length ∧ period = steps.length ∧ 0 < steps.length ∧ steps.length ≤ terms.length ∧
      ∀ r < steps.length, steps[r]! = step r) :
    ∃ a : Int → Option Int, (∀ n ≥ F.first, (F.strip n).HasOptimum goal (a n)) ∧
      (firstFew F terms.length).map a = terms ∧
      ∀ n ≥ start, a n = (a (n - period)).map (· + step ((n - start).toNat % steps.length)) := by
  obtain ⟨a, h⟩ := h
  obtain ⟨rfl, rfl, positive, short, same⟩ := fits
  refine ⟨fun n => a (n - F.first).toNat, fun _ _ => (h _).1, map_firstFew fun i low => ?_, fun n late => ?_⟩
  · rw [(h i).2, if_pos low]
  dsimp only
  rw [(h _).2, if_neg (by omega), same _ (Nat.mod_lt _ positive)]
  rw [show (n - F.first).toNat - steps.length = (n - steps.length - F.first).toNat by omega]
  rw [show (n - F.first).toNat - terms.length = (n - (F.first + terms.length)).toNat by omega]
