import Checker.Sums
import Checker.Crossings
import Checker.Depths
import Checker.Symmetry

/-! # Why the formula would have a model

A refutation is of one *cube*, which is a list of literals to assume. One that is not in parts has the empty cube. If the
problem had a solution in the cube that sorts first and is not excused, then every clause with a reason would hold. -/

namespace Prover
variable {P : Problem}

/-- What a refutation may assume of the solution. -/
structure Scope where
  cube : List Lit
  excused : List (List Nat)
  order : Order

/-- No solution lies within the scope. `base` has the colour variables, which are the same in every part. -/
def Scope.IsEmpty (s : Scope) (T : Tables P) : Prop :=
  ∀ (x : List Nat) (base : Assignment), P.Solution x → (∀ a : Assignment, (∀ v ≤ T.last, a v = base v) → Spells T x a) →
    (∀ y, P.Solution y → NoLater x y s.order) → x.take P.visible ∉ s.excused → ¬ ∀ l ∈ s.cube, holds base l = true

/-- All that reasons.jsonl declares. -/
structure Declared where
  meanings : List Declaration
  derivations : List Derivation
  walls : List Walls
  rivals : List Rivals
  depths : List Depths
  mappings : List Mapping

inductive Reason
  | tautology
  | sum (bounds : List (Nat × Cited))
  | cut (cut : Cut)
  | wall (side r c : Nat) (heading : Heading)
  | crossing (rivals : Nat) (crossing : Crossing)
  | descent (depths vertex : Nat)
  | symmetry (mapping step : Nat)
  | block (solution : Nat)
  | cube

/-- The declarations, ready to be looked up. -/
structure Rules (P : Problem) where
  context : Context P
  scope : Scope
  derived : Index Bound
  walls : Index Walls
  rivals : Index Rivals
  depths : Index (Depths × Index Level)
  steps : Index (Option (Index (List Lit)))
  excused : Index (List Nat)

def Rules.of (T : Tables P) (s : Scope) (d : Declared) : Rules P :=
  let Γ := Context.of T d.meanings
  ⟨Γ, s, resultsOf d.derivations, .ofList d.walls, .ofList d.rivals, .ofList (d.depths.map fun d => (d, d.index)),
    .ofList (d.mappings.map fun m => (m.clauses Γ s.order Γ.truth m.equal).map .ofList), .ofList s.excused⟩

def Rules.justify (R : Rules P) (line : List Lit × Reason) : Bool :=
  let Γ := R.context
  let F := Γ.suppose line.1
  match line.2 with
  | .tautology => F.literals.any (F.has <| neg ·)
  | .sum bounds => checkSum Γ R.derived.first F bounds
  | .cut cut => cut.check Γ F
  | .wall side r c heading => (R.walls.first side).any (checkWall Γ F · r c heading)
  | .crossing rivals crossing => (R.rivals.first rivals).any (crossing.check Γ F)
  | .descent depths vertex => (R.depths.first depths).any fun d => checkDescent Γ F d.1 d.2 vertex
  | .symmetry mapping step => (R.steps.first mapping).any (·.any fun steps => (steps.first step).any (·.all F.has))
  | .block solution => (R.excused.first solution).any fun s =>
    s.length == P.visible && (Index.numbered 0 s).all fun e => F.has (neg (Γ.literal e.1 e.2))
  | .cube => R.scope.cube.any fun l => Nat.ble (l / 2) Γ.last && F.has l

/-- Each declaration and each reason passes its test. -/
structure Justified (T : Tables P) (s : Scope) (d : Declared) (R : Rules P) (lines : List (List Lit × Reason)) :
    Prop where
  made : R = .of T s d
  meanings : d.meanings.all R.context.isFounded = true
  derivations : d.derivations.all (Derivation.check R.context R.derived) = true
  walls : d.walls.all (·.isValid R.context) = true
  rivals : d.rivals.all (·.areValid R.context) = true
  depths : d.depths.all (·.areValid R.context) = true
  mappings : d.mappings.all (·.isSymmetry T (constraintsOf P)) = true
  lines : lines.all R.justify = true

theorem Justified.isEmpty {T : Tables P} {s : Scope} {d : Declared} {R : Rules P} {lines : List (List Lit × Reason)}
    (h : Justified T s d R lines) (refuted : Unsatisfiable (lines.map (·.1))) : s.IsEmpty T := by
  intro x base solution spelling first unlisted within
  obtain rfl := h.made
  obtain ⟨a, same, M⟩ := exists_model T h.meanings solution spelling
  refine refuted a (List.forall_mem_map.2 fun ⟨clause, reason⟩ listed => Classical.byContradiction fun fails => ?_)
  have falsified := M.suppose fails
  have checked := List.all_eq_true.1 h.lines _ listed
  have passes : ∀ {α : Type} {items : List α} {test : α → Bool} {i : Nat} {item}, items.all test = true →
      items[i]? = some item → test item = true := fun all found => List.all_eq_true.1 all _ (List.mem_of_getElem? found)
  cases reason <;> simp only [Rules.justify, Rules.of, Option.any_eq_true, List.any_eq_true, Index.first_ofList,
    List.getElem?_map, Option.map_eq_some_iff] at checked
  case tautology =>
    obtain ⟨l, member, has⟩ := checked
    exact absurd (falsified.denies has) (by simp [falsified l member])
  case sum => exact checkSum_sound M falsified (results_hold M h.derivations) checked
  case cut => exact Cut.sound M falsified checked
  case wall => exact checked.elim fun _ c => checkWall_sound M falsified (passes h.walls c.1 :) c.2
  case crossing => exact checked.elim fun _ c => Crossing.sound M falsified (passes h.rivals c.1 :) c.2
  case descent =>
    obtain ⟨_, ⟨_, found, rfl⟩, checked⟩ := checked
    exact checkDescent_sound M falsified (passes h.depths found :) checked
  case symmetry =>
    obtain ⟨_, ⟨m, found, rfl⟩, _, built, step, there, checked⟩ := checked
    obtain ⟨_, listed, rfl⟩ := Option.map_eq_some_iff.1 built
    obtain ⟨l, member, is_true⟩ := Mapping.sound M first (passes h.mappings found :) listed step
      (List.mem_of_getElem? (Index.first_ofList _ _ ▸ there))
    exact absurd is_true (by simp [falsified.fails (List.all_eq_true.1 checked l member)])
  case block =>
    obtain ⟨other, found, checked⟩ := checked
    simp only [Bool.and_eq_true, beq_iff_eq, List.all_eq_true, Prod.forall, Index.mem_numbered] at checked
    refine unlisted (Eq.subst (motive := (· ∈ s.excused)) (List.ext_getElem? fun v => ?_) (List.mem_of_getElem? found))
    rw [List.getElem?_take, ← checked.1]
    split
    next low =>
      have has := List.getElem?_eq_getElem low
      rw [has, (M.literal _ _).1 (falsified.denies (checked.2 v _ ⟨Nat.zero_le v, has⟩))]
    next high => exact List.getElem?_eq_none (Nat.le_of_not_lt high)
  case cube =>
    obtain ⟨l, member, checked⟩ := checked
    simp only [Bool.and_eq_true, Nat.ble_eq] at checked
    have := within l member
    rw [holds, ← same _ checked.1, ← holds, falsified.fails checked.2] at this
    cases this

end Prover
