import Checker.Scope

/-! # Why parts add up to one refutation

The cubes must leave no gap, the parts must share one order, and a part may excuse only what the claim does. -/

namespace Prover
variable {P : Problem}

/-- The rest of each cube that begins with this literal. -/
def after (l : Lit) (cubes : List (List Lit)) : List (List Lit) :=
  cubes.filterMap fun cube => if cube.head? = some l then some cube.tail else none

def leaveNoGap : Nat → List (List Lit) → Bool
  | _, [] :: _ => true
  | fuel + 1, cubes@((l :: _) :: _) => leaveNoGap fuel (after l cubes) && leaveNoGap fuel (after (neg l) cubes)
  | _, _ => false

theorem some_cube_holds (a : Assignment) {fuel : Nat} {cubes : List (List Lit)} (h : leaveNoGap fuel cubes = true) :
    ∃ cube ∈ cubes, ∀ l ∈ cube, holds a l = true := by
  have extend : ∀ {l cubes}, holds a l = true → (∃ cube ∈ after l cubes, ∀ l ∈ cube, holds a l = true) →
      ∃ cube ∈ cubes, ∀ l ∈ cube, holds a l = true := fun is_true ⟨_, member, rest⟩ => by
    obtain ⟨cube, listed, e⟩ := List.mem_filterMap.1 member
    split at e
    next begins =>
      obtain ⟨_, rfl⟩ := List.head?_eq_some_iff.1 begins
      cases e
      exact ⟨_, listed, List.forall_mem_cons.2 ⟨is_true, rest⟩⟩
    · cases e
  fun_induction leaveNoGap with
  | case1 => exact ⟨[], List.mem_cons_self, by simp⟩
  | case2 _ l _ _ one other =>
    rw [Bool.and_eq_true] at h
    cases value : holds a l
    · exact extend (by simp [value]) (other h.2)
    · exact extend value (one h.1)
  | case3 => cases h

def fitTogether (scopes : List Scope) (excused : List (List Nat)) : Bool :=
  let order := ((scopes.map (·.order)).find? (!·.isEmpty)).getD []
  let listed := Index.ofLists excused
  (order.isEmpty || excused.isEmpty) &&
    (scopes.all fun s => (s.order.isEmpty || s.order == order) && s.excused.all listed.hasList) &&
  leaveNoGap scopes.length (scopes.map (·.cube))

theorem refuted_in_parts {T : Tables P} {scopes : List Scope} {excused : List (List Nat)}
    (empty : ∀ s ∈ scopes, s.IsEmpty T) (fit : fitTogether scopes excused = true) : Refuted P excused := by
  simp only [fitTogether, Bool.and_eq_true, Bool.or_eq_true, List.isEmpty_iff, List.all_eq_true, beq_iff_eq,
    Index.hasList_ofLists] at fit
  generalize Option.getD _ _ = order at fit
  obtain ⟨⟨alone, agree⟩, covered⟩ := fit
  refine fun any is_one => Classical.byContradiction fun beyond => ?_
  obtain ⟨x, solution, first, unlisted⟩ :
      ∃ x, P.Solution x ∧ (∀ y, P.Solution y → NoLater x y order) ∧ x.take P.visible ∉ excused := by
    rcases alone with rfl | rfl
    · exact ⟨any, is_one, fun _ _ => trivial, beyond⟩
    · exact (exists_first order _ ⟨any, is_one⟩).imp fun _ h => ⟨h.1, h.2, List.not_mem_nil⟩
  obtain ⟨base, spelling⟩ := exists_spelling T solution
  obtain ⟨_, member, within⟩ := some_cube_holds base covered
  obtain ⟨s, listed, rfl⟩ := List.mem_map.1 member
  refine empty s listed x base solution spelling ?_ (mt ((agree s listed).2 _) unlisted) within
  rcases (agree s listed).1 with e | e <;> rw [e]
  · exact fun _ _ => trivial
  · exact first

end Prover
