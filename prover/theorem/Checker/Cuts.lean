import Checker.Scope

/-! # The cut rule

A connected colour that occurs on both sides of a cut must use an edge across it. -/

namespace Prover
variable {P : Problem} {Γ : Context P} {x : List Nat} {a : Assignment} {F : Falsified}

/-- The pairs of literals that are not both true, as a variable that is defined on them is false. -/
def Context.deniedPairs (Γ : Context P) (F : Falsified) : Index Lit :=
  .of <| F.members.flatMap fun l =>
    match Γ.meaning l with
    | some (.atLeast least [(1, one), (1, other)]) => if least = 2 then [(one, other), (other, one)] else []
    | _ => []

/-- Do the false literals say that the two vertices do not both have the colour? -/
def Context.isUnused (Γ : Context P) (F : Falsified) (pairs : Index Lit) (colour u v : Nat) : Bool :=
  let one := Γ.literal u colour
  let other := Γ.literal v colour
  F.has one || F.has other || (pairs.find one).contains other

theorem Model.isUnused (M : Model Γ x a) (falsified : F.In a) {colour u v : Nat}
    (h : Γ.isUnused F (Γ.deniedPairs F) colour u v = true) : ¬ (x[u]? = some colour ∧ x[v]? = some colour) := by
  simp only [Context.isUnused, Context.deniedPairs, Bool.or_eq_true, List.contains_iff_mem, Index.mem_find,
    List.mem_flatMap] at h
  simp only [← M.literal]
  rcases h with (h | h) | ⟨l, member, h⟩
  · simp [falsified.fails h]
  · simp [falsified.fails h]
  split at h
  next found =>
    split at h
    next two =>
      refine fun both => Bool.false_ne_true ((falsified l member).symm.trans ((M.means found).2 ?_))
      simp only [List.mem_cons, List.not_mem_nil, or_false, Prod.mk.injEq] at h
      rcases h with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;> simp only [Meaning.Holds, weigh, two, both] <;> decide
    · cases h
  · cases h

/-- Why a set of vertices must hold a colour. -/
inductive Anchor
  | vertex (v : Nat)
  | count (position : Nat)

def Context.isAnchored (Γ : Context P) (F : Falsified) (colour : Nat) (inSet : Nat → Bool) : Anchor → Bool
  | .vertex v => inSet v && F.has (neg (Γ.literal v colour))
  | .count position =>
    match Γ.constraints.first position with
    | some (.count statements least most) =>
      -- Suppose that no vertex of the set had the colour, and see whether the count could still be met.
      let lost := Γ.suppose ((statements.filter (inSet ·.vertex)).map (Γ.literal ·.vertex colour))
      let terms := Γ.terms statements
      weightWhere (!lost.has ·) terms < least || most < weightWhere (lost.has <| neg ·) terms
    | _ => false

theorem Model.isAnchored (M : Model Γ x a) (falsified : F.In a) {colour : Nat} {inSet : Nat → Bool} {anchor : Anchor}
    (h : Γ.isAnchored F colour inSet anchor = true) : ∃ v, inSet v = true ∧ x[v]? = some colour := by
  cases anchor <;> simp only [Context.isAnchored, Bool.and_eq_true] at h
  case vertex v => exact ⟨v, h.1, (M.literal _ _).1 (falsified.denies h.2)⟩
  split at h
  case h_2 => cases h
  next statements least most found =>
    refine Classical.byContradiction fun none => ?_
    generalize e : Γ.suppose _ = lost at h
    have gone : lost.In a := e ▸ M.suppose fun ⟨_, member, is_true⟩ =>
      have ⟨_, listed, same⟩ := List.mem_map.1 member
      none ⟨_, (List.mem_filter.1 listed).2, (M.literal _ _).1 (same ▸ is_true)⟩
    have bounds : _ ∧ _ := Tables.meets M.solution found
    rw [← M.weigh, weigh_eq] at bounds
    have := gone.weigh_le (Γ.terms statements)
    have := weightWhere_mono (p := (lost.has <| neg ·)) (fun _ => gone.denies) (Γ.terms statements)
    simp only [Bool.or_eq_true, decide_eq_true_eq] at h
    omega

structure Cut where
  (constraint colour : Nat)
  side : List Nat
  (inside outside : Anchor)

def Cut.check (Γ : Context P) (F : Falsified) (cut : Cut) : Bool :=
  let side := Keys.of cut.side
  let pairs := Γ.deniedPairs F
  Γ.isConnected cut.constraint cut.colour &&
  (cut.side.all fun u => (Γ.graph.index.find u).all fun v => side.has v || Γ.isUnused F pairs cut.colour u v) &&
  Γ.isAnchored F cut.colour side.has cut.inside && Γ.isAnchored F cut.colour (!side.has ·) cut.outside

theorem Cut.sound (M : Model Γ x a) (falsified : F.In a) {cut : Cut} (h : cut.check Γ F = true) : False := by
  simp only [check, Bool.and_eq_true, List.all_eq_true, Bool.or_eq_true, Keys.has_of, Γ.graph.mem] at h
  obtain ⟨⟨⟨connected, separates⟩, inside⟩, outside⟩ := h
  obtain ⟨u, within, has⟩ := M.isAnchored falsified inside
  obtain ⟨v, beyond, has'⟩ := M.isAnchored falsified outside
  have stays : ∀ v, Joined P.Edge (x[·]? = some cut.colour) u v → v ∈ cut.side ∧ x[v]? = some cut.colour := by
    intro v path
    induction path with
    | start => exact ⟨Keys.has_of.1 within, has⟩
    | step _ edge next ih =>
      exact ⟨(separates _ ih.1 _ edge).resolve_right fun unused => M.isUnused falsified unused ⟨ih.2, next⟩, next⟩
  have := Keys.has_of.2 (stays v (Tables.onePiece M.solution connected u v has has')).1
  simp [this] at beyond

theorem byCut_sound {s : Scope} : Sound Γ s (Cut.check Γ) := fun has falsified => Cut.sound has.toModel falsified

end Prover
