import Checker.Scope
import Checker.Sameness

/-! # The symmetry rule

If there is a solution, the one that sorts first sorts no later than its images. Solutions sort by the truth of the
statements in the certificate's one order, true first. -/

namespace Prover
variable {P : Problem} {Γ : Context P} {x : List Nat} {a : Assignment}

/-- A bijection of the numbers below `size`, with its inverse. It leaves the others alone. -/
structure Bijection where
  size : Nat
  (forward backward : Nat → Nat)

namespace Bijection
variable (σ : Bijection)

def apply (i : Nat) : Nat := bif Nat.blt i σ.size then σ.forward i else i
def undo (i : Nat) : Nat := bif Nat.blt i σ.size then σ.backward i else i

def isValid : Bool := (List.range σ.size).all fun i =>
  Nat.blt (σ.apply i) σ.size && Nat.beq (σ.undo (σ.apply i)) i && Nat.beq (σ.apply (σ.undo i)) i

variable {σ}

theorem spec (h : σ.isValid = true) (i : Nat) :
    σ.undo (σ.apply i) = i ∧ σ.apply (σ.undo i) = i ∧ if i < σ.size then σ.apply i < σ.size else σ.apply i = i := by
  simp only [isValid, List.all_eq_true, List.mem_range, Bool.and_eq_true, Nat.blt_eq, Nat.beq_eq] at h
  by_cases low : i < σ.size
  · simp [low, h i low]
  · simp [apply, undo, cond_eq_ite, low]

end Bijection

structure Mapping where
  (vertices colours : Bijection)
  /-- The literals for "equal so far", after each step. -/
  equal : List Lit

def constraintsOf (P : Problem) : Index Constraint := .of (P.constraints.map fun k => (keyOfConstraint k, k))

def isConnection : Constraint → Bool | .connected _ => true | _ => false

namespace Mapping
variable (m : Mapping)

def image : Constraint → Constraint
  | .count statements least most =>
    .count (statements.map fun s =>
      { s with vertex := m.vertices.apply s.vertex, colour := m.colours.apply s.colour }) least most
  | .differ vertices => .differ (vertices.map m.vertices.apply)
  | .connected colour => .connected (m.colours.apply colour)

def fixes : Constraint → Bool
  | .count statements _ _ =>
    statements.all fun s => Nat.beq (m.vertices.apply s.vertex) s.vertex && Nat.beq (m.colours.apply s.colour) s.colour
  | .differ vertices => vertices.all fun v => Nat.beq (m.vertices.apply v) v
  | .connected colour => Nat.beq (m.colours.apply colour) colour

/-- Does it map the problem to itself? -/
def isSymmetry (T : Tables P) (known : Index Constraint) : Bool :=
  m.vertices.isValid && m.colours.isValid && Nat.ble m.vertices.size T.vertices &&
  ((List.range T.vertices).all fun v =>
    let own := Keys.of (T.domain v)
    (T.domain (m.vertices.apply v)).all fun c => own.has (m.colours.undo c)) &&
  (!P.constraints.any isConnection ||
    P.edges.all fun e => (T.graph.index.find (m.vertices.undo e.1)).contains (m.vertices.undo e.2)) &&
  P.constraints.all fun k =>
    m.fixes k || let image := m.image k; (known.find (keyOfConstraint image)).any (isSameConstraint image)

/-- `y` has a colour at a vertex exactly if `x` has the one's image at the other's. -/
def Pulls (x y : List Nat) : Prop := ∀ v c, y[v]? = some c ↔ x[m.vertices.apply v]? = some (m.colours.apply c)

/-- The clause of each step. `equal` says that the solution and its image agree before it. -/
def clauses (Γ : Context P) : Order → Lit → List Lit → Option (List (List Lit))
  | [], _, _ => some []
  | (v, c) :: order, equal, later =>
    bif Nat.beq (m.vertices.apply v) v && Nat.beq (m.colours.apply c) c then clauses Γ order equal later else
    let own := Γ.literal v c
    let image := Γ.literal (m.vertices.apply v) (m.colours.apply c)
    match later with
    | [] => some [[neg equal, own, neg image]]
    | next :: later =>
      bif Γ.meaning next == some (.atLeast 3 [(1, equal), (1, equal), (1, neg own), (1, image)])
      then (clauses Γ order next later).map ([neg equal, own, neg image] :: ·) else none

variable {m}

theorem image_of_fixes {k : Constraint} (h : m.fixes k = true) : m.image k = k := by
  cases k <;> simp only [fixes, List.all_eq_true, Bool.and_eq_true, Nat.beq_eq] at h <;> simp only [image]
  · rw [List.map_congr_left (g := id) fun s member => by simp [h s member], List.map_id]
  · rw [List.map_congr_left (g := id) h, List.map_id]
  · rw [h]

theorem exists_image {T : Tables P} (h : m.isSymmetry T (constraintsOf P) = true) (solution : P.Solution x) :
    ∃ y, P.Solution y ∧ m.Pulls x y := by
  simp only [isSymmetry, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, Nat.ble_eq, T.vertices_eq, T.domain_eq,
    Keys.has_of, List.mem_range, List.contains_iff_mem, T.graph.mem] at h
  obtain ⟨⟨⟨⟨⟨σ, π⟩, size⟩, domains⟩, edges⟩, constraints⟩ := h
  replace σ := Bijection.spec σ
  replace π := Bijection.spec π
  obtain ⟨y, length, pulled⟩ : ∃ y : List Nat, y.length = x.length ∧
      ∀ v, y[v]? = x[m.vertices.apply v]?.map m.colours.undo := by
    refine ⟨(List.range x.length).map fun v => m.colours.undo (x[m.vertices.apply v]?.getD 0), by simp, fun v => ?_⟩
    have inside : m.vertices.apply v < x.length ↔ v < x.length := by
      have := (σ v).2.2; have := solution.1; split at * <;> omega
    by_cases low : v < x.length <;> simp [low, inside]
  have pulls : m.Pulls x y := fun v c => by
    rw [pulled, Option.map_eq_some_iff]
    exact ⟨fun ⟨d, has, e⟩ => by rw [← e, (π d).2.1, has], fun has => ⟨_, has, (π c).1⟩⟩
  refine ⟨y, ⟨length.trans solution.1, fun v c has => ?_, fun k listed => ?_⟩, pulls⟩
  · have low : v < P.domains.length := solution.1 ▸ length ▸ (List.getElem?_eq_some_iff.1 has).1
    exact (π c).1 ▸ domains v low _ (solution.2.1 _ _ ((pulls v c).1 has))
  have met : P.Meets x (m.image k) := by
    rcases constraints k listed with fixed | known
    · exact (image_of_fixes fixed).symm ▸ solution.2.2 k listed
    · obtain ⟨k', found, same⟩ := List.any_eq_true.1 known
      obtain ⟨_, member, e⟩ := List.mem_map.1 (Index.mem_find.1 found)
      exact meets_same same ((Prod.mk.inj e).2 ▸ solution.2.2 _ member)
  cases k <;> simp only [image, Problem.Meets] at met ⊢
  case count =>
    have same : ∀ v c, (y[v]? == some c) = (x[m.vertices.apply v]? == some (m.colours.apply c)) :=
      fun v c => Bool.eq_iff_iff.2 (by simpa using pulls v c)
    simpa only [total, same, List.map_map, Function.comp_def] using met
  case differ =>
    simp only [List.Nodup, List.pairwise_map, pulled] at met ⊢
    exact met.imp fun differ same =>
      differ (Option.map_inj_right (fun c d e => by rw [← (π c).2.1, e, (π d).2.1]) |>.1 same)
  case connected colour =>
    replace edges := edges.resolve_left (by simpa using ⟨_, listed, rfl⟩)
    intro u v one other
    have path := met _ _ ((pulls _ _).1 one) ((pulls _ _).1 other)
    rw [← (σ u).1, ← (σ v).1]
    generalize m.vertices.apply v = stop at path
    induction path with
    | start => exact .start
    | step _ edge has ih =>
      exact ih.step (edge.elim (edges _) (edges _ · |>.symm)) ((pulls _ _).2 (by rwa [(σ _).2.1]))

theorem clauses_hold (M : Model Γ x a) {y : List Nat} (pulls : m.Pulls x y) {order : Order} :
    ∀ {equal later clauses}, m.clauses Γ order equal later = some clauses → (holds a equal = true → NoLater x y order) →
      ∀ clause ∈ clauses, Satisfies a clause := by
  induction order with
  | nil => rintro _ _ _ ⟨⟩; simp
  | cons s order ih =>
    intro equal later clauses h first
    obtain ⟨v, c⟩ := s
    have pulled := pulls v c
    simp only [Mapping.clauses, cond_eq_ite, Bool.and_eq_true, Nat.beq_eq, beq_iff_eq] at h
    split at h
    next fixed => exact ih h fun same => (first same).2 (by simp [pulled, fixed])
    simp only [NoLater, pulled] at first
    simp only [← M.literal] at first
    generalize Γ.literal (m.vertices.apply v) _ = image, Γ.literal v c = own at *
    have step : Satisfies a [neg equal, own, neg image] := by simp [Satisfies]; grind only
    split at h
    · cases h; simpa using step
    split at h
    next defined =>
      obtain ⟨rest, built, rfl⟩ := Option.map_eq_some_iff.1 h
      refine List.forall_mem_cons.2 ⟨step, ih built fun same => ?_⟩
      have := (M.means defined).1 same
      simp only [Meaning.Holds, weigh, holds_neg] at this
      grind only
    · cases h

theorem sound (M : Model Γ x a) {order : Order} (first : ∀ y, P.Solution y → NoLater x y order)
    (h : m.isSymmetry Γ.toTables (constraintsOf P) = true) {clauses}
    (built : m.clauses Γ order Γ.truth m.equal = some clauses) :
    ∀ clause ∈ clauses, Satisfies a clause :=
  have ⟨y, solution, pulls⟩ := exists_image h M.solution
  clauses_hold M pulls built fun _ => first y solution

end Mapping

def clausesOf (Γ : Context P) (s : Scope) (mappings : List Mapping) : Index (Option (Index (List Lit))) :=
  .ofList (mappings.map fun m => (m.clauses Γ s.order Γ.truth m.equal).map .ofList)

/-- The reason names a mapping, and one of its steps. -/
def bySymmetry (clauses : Index (Option (Index (List Lit)))) (F : Falsified) (reason : Nat × Nat) : Bool :=
  (clauses.first reason.1).any (·.any fun steps => (steps.first reason.2).any (·.all F.has))

theorem bySymmetry_sound {s : Scope} {mappings : List Mapping}
    (valid : mappings.all (·.isSymmetry Γ.toTables (constraintsOf P)) = true) :
    Sound Γ s (bySymmetry (clausesOf Γ s mappings)) := fun has falsified checked => by
  simp only [bySymmetry, clausesOf, Option.any_eq_true, Index.first_ofList, List.getElem?_map,
    Option.map_eq_some_iff] at checked
  obtain ⟨_, ⟨m, found, rfl⟩, _, built, step, there, checked⟩ := checked
  obtain ⟨_, listed, rfl⟩ := Option.map_eq_some_iff.1 built
  obtain ⟨l, member, is_true⟩ :=
    Mapping.sound has.toModel has.first (List.all_eq_true.1 valid m (List.mem_of_getElem? found)) listed step
    (List.mem_of_getElem? (Index.first_ofList _ _ ▸ there))
  exact nomatch (falsified.fails (List.all_eq_true.1 checked l member)).symm.trans is_true

end Prover
