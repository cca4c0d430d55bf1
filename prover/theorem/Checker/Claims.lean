import Checker.Solutions

/-! # From a claim to a refutation

The listed solutions show one half of a claim. The other half is true if some problem, the claim's *residue*, has no
solution but the *excused* ones. -/

namespace Prover
variable {P : Problem}

def seen (P : Problem) (xs : List (List Nat)) : List (List Nat) := xs.map (·.take P.visible)

/-! ## Telling solutions apart -/

/-- Each image of each solution, with that solution's position. -/
def imagesOf (P : Problem) (images : List Nat → List (List Nat)) (xs : List (List Nat)) : List (Nat × Nat × List Nat) :=
  (Index.numbered 0 xs).flatMap fun e => (images (e.2.take P.visible)).map fun image => (keyOfList image, e.1, image)

def areDistinct (P : Problem) (images : List Nat → List (List Nat)) (xs : List (List Nat)) : Bool :=
  let entries := imagesOf P images xs
  let index := Index.of entries
  entries.all fun e => (index.find e.1).all fun other => other.1 == e.2.1 || other.2 != e.2.2

theorem areDistinct_sound {images} {xs : List (List Nat)} (h : areDistinct P images xs = true) :
    xs.Pairwise (¬ P.Alike images · ·) := by
  have listed : ∀ i (_ : i < xs.length) image, image ∈ images (xs[i].take P.visible) →
      (keyOfList image, i, image) ∈ imagesOf P images xs := fun i _ image member =>
    List.mem_flatMap.2 ⟨(i, xs[i]), by simp [Index.mem_numbered], List.mem_map.2 ⟨image, member, rfl⟩⟩
  simp only [areDistinct, List.all_eq_true, Index.mem_find] at h
  refine List.pairwise_iff_getElem.2 fun i j hi hj before ⟨image, one, other⟩ => ?_
  have := h _ (listed i hi image one) _ (listed j hj image other)
  grind

/-- The first solution of each class. -/
def representatives (P : Problem) (images : List Nat → List (List Nat)) (xs : List (List Nat)) : List (List Nat) :=
  let index := Index.of (imagesOf P images xs)
  let isFirst (e : Nat × List Nat) := ((images (e.2.take P.visible)).take 1).all fun image =>
    (index.find (keyOfList image)).all fun other => e.1 ≤ other.1 || other.2 != image
  ((Index.numbered 0 xs).filter isFirst).map (·.2)

def hasClasses (P : Problem) (images : List Nat → List (List Nat)) (number : Nat) (xs : List (List Nat)) : Bool :=
  let chosen := representatives P images xs
  let theirs := Index.ofLists (chosen.flatMap fun x => images (x.take P.visible))
  chosen.length == number && areDistinct P images chosen &&
    xs.all fun x => (images (x.take P.visible)).any theirs.hasList

theorem hasClasses_sound {images number} {xs : List (List Nat)} (h : hasClasses P images number xs = true)
    (solved : ∀ x ∈ xs, P.Solution x) (refuted : Refuted P (seen P xs)) : P.Exactly images number := by
  simp only [hasClasses, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, List.any_eq_true, Index.hasList_ofLists,
    List.mem_flatMap] at h
  refine ⟨_, ⟨h.1.1, fun x member => solved x ?_, areDistinct_sound h.1.2⟩, fun y solution => ?_⟩
  · obtain ⟨⟨i, _⟩, kept, rfl⟩ := List.mem_map.1 member
    exact List.mem_of_getElem? (Index.mem_numbered.1 (List.mem_filter.1 kept).1).2
  · obtain ⟨x, listed, same⟩ := List.mem_map.1 (refuted y solution)
    obtain ⟨image, ours, z, chosen, theirs⟩ := h.2 x listed
    exact ⟨z, chosen, image, theirs, same ▸ ours⟩

/-! ## The claims -/

def connectedIn (P : Problem) : List Nat := P.constraints.filterMap fun | .connected colour => some colour | _ => none

def namesOnlyVertices (vertices : Nat) : Constraint → Bool
  | .count statements _ _ => statements.all (·.vertex < vertices)
  | .differ own => own.all (· < vertices)
  | .connected _ => true

def weightOf (statements : List Statement) : Nat := (statements.map (·.weight)).sum

theorem total_le (x : List Nat) (statements : List Statement) : total x statements ≤ weightOf statements := by
  unfold total weightOf
  induction statements <;> grind

def withConstraint (P : Problem) (k : Constraint) : Problem := { P with constraints := P.constraints ++ [k] }

theorem solution_with {k : Constraint} {x : List Nat} (h : P.Solution x) (meets : P.Meets x k) :
    (withConstraint P k).Solution x :=
  ⟨h.1, h.2.1, List.forall_mem_append.2 ⟨h.2.2, List.forall_mem_singleton.2 meets⟩⟩

/-- The domains of the first `counted` vertices are cut to the first few colours. -/
def withFewer (P : Problem) (counted : Nat) (places : List Nat) (few : Nat) : Problem :=
  let place := Index.ofList places
  { P with domains :=
    (P.domains.take counted).map (·.filter fun c => (place.first c).getD 0 ≤ few) ++ P.domains.drop counted }

theorem solution_withFewer {counted few : Nat} {places x : List Nat} (h : P.Solution x)
    (enough : needed counted places x ≤ few) : (withFewer P counted places few).Solution x := by
  have each : ∀ l : List Nat, ∀ n ∈ l, n ≤ l.foldr max 0 := fun l => by induction l <;> grind
  refine ⟨by simp [withFewer, h.1]; omega, fun v c has => ?_, h.2.2⟩
  have inside := h.2.1 v c has
  have early : v < counted → places[c]?.getD 0 ≤ few := fun lt =>
    Nat.le_trans (each _ _ (List.mem_map.2 ⟨c, List.mem_of_getElem? (i := v) (by grind), rfl⟩)) enough
  have := h.1
  simp only [withFewer, Index.first_ofList]
  grind

def residue (P : Problem) : Claim → Option Problem
  | .possible _ => none
  | .impossible | .count _ | .classes .. => some P
  | .minimum constant terms lower _ => some (withConstraint P (.count terms 0 (lower - 1 - constant)))
  | .maximum constant terms _ upper => some (withConstraint P (.count terms (upper + 1 - constant) (weightOf terms)))
  | .chromatic counted places 0 _ => some (withConstraint (withFewer P counted places 0) (.count [] 1 0))
  | .chromatic counted places (fewer + 1) _ => some (withFewer P counted places fewer)

def excusedBy (P : Problem) (xs : List (List Nat)) : Claim → List (List Nat)
  | .count _ | .classes .. => seen P xs
  | _ => []

/-- Do these solutions show their half of the claim? -/
def attains (P : Problem) (xs : List (List Nat)) : Claim → Bool
  | .impossible => xs.isEmpty
  | .possible n | .count n => xs.length == n && areDistinct P ([·]) xs
  | .classes n k images => (xs.length == n && areDistinct P ([·]) xs) && hasClasses P images k xs
  | .minimum constant terms _ value | .maximum constant terms value _ =>
    xs.any fun x => constant + totalIn (.ofList x) terms == value
  | .chromatic counted places _ upper => xs.any (needed counted places · == upper)

theorem claim_holds (claim : Claim) (witnesses : List Witness) (G : Graph P)
    (solved : witnesses.all (isSolution G) = true) (attained : attains P (witnesses.map (·.colours)) claim = true)
    (refuted : ∀ Q, residue P claim = some Q → Refuted Q (excusedBy P (witnesses.map (·.colours)) claim)) :
    claim.Holds P := by
  replace solved : ∀ x ∈ witnesses.map (·.colours), P.Solution x :=
    List.forall_mem_map.2 fun w listed => isSolution_sound (List.all_eq_true.1 solved w listed)
  generalize witnesses.map (·.colours) = xs at *
  have counted : ∀ {n}, xs.length = n ∧ areDistinct P ([·]) xs = true → Refuted P (seen P xs) → P.Exactly ([·]) n :=
    fun h refuted => ⟨xs, ⟨h.1, solved, areDistinct_sound h.2⟩, fun y solution => by
      simpa [seen, Problem.Alike] using refuted y solution⟩
  cases claim <;> simp only [attains, Bool.and_eq_true, beq_iff_eq, List.any_eq_true, totalIn_ofList] at attained
  case possible => exact ⟨xs, attained.1, solved, areDistinct_sound attained.2⟩
  case impossible => exact fun ⟨x, solution⟩ => nomatch refuted P rfl x solution
  case count => exact counted attained (refuted P rfl)
  case classes => exact ⟨counted attained.1 (refuted P rfl), hasClasses_sound attained.2 solved (refuted P rfl)⟩
  all_goals
    obtain ⟨best, listed, value⟩ := attained
    refine ⟨⟨best, solved _ listed, value⟩, fun x solution => Classical.byContradiction fun beyond => ?_⟩
  case minimum => exact nomatch refuted _ rfl x (solution_with solution ⟨by omega, by omega⟩)
  case maximum _ terms _ _ =>
    have := total_le x terms
    exact nomatch refuted _ rfl x (solution_with solution ⟨by omega, by omega⟩)
  case chromatic _ _ lower _ =>
    cases lower with
    | zero => omega
    | succ fewer => exact nomatch refuted _ rfl x (solution_withFewer solution (by omega))

end Prover
