import Checker.Sweep.Machine
import Checker.Sweep.Weights

/-! # What a sweep's result means: the least cost of a solution, or the number of solutions -/

namespace Prover

def mixed (key n : Nat) : Nat := Nat.mod (Nat.add (Nat.mul key 1000003) (Nat.succ n)) 2147483629

noncomputable def keyOfArray (numbers : Array Nat) : Nat := numbers.toList.foldl mixed 0

def keyOfArrayCompiled (numbers : Array Nat) : Nat := numbers.foldl mixed 0

@[csimp] theorem keyOfArray_eq : @keyOfArray = @keyOfArrayCompiled := by funext _; simp [keyOfArray, keyOfArrayCompiled]

instance : Keyed State where
  key state := scramble (state.pieces.foldl (fun key e => e.2.foldl mixed (mixed key 0)) (keyOfArray state.sums))

instance : Keyed (List State) where
  key states := keyOfList (states.map Keyed.key)

/-! ## The least cost -/

def costMove (cost : Stage → Nat → Int) (s : Stage) : Move Cost State :=
  fun state => s.domain.filterMap fun c => (s.next state c).map (some (cost s c), ·)

def IsLeast (S : Int → Prop) (least : Cost) : Prop :=
  (∀ a, least = some a → S a) ∧ ∀ b, S b → ∃ a, least = some a ∧ a ≤ b

theorem isLeast_sumOver {σ : Type} {f : σ → Cost} {S : σ → Int → Prop} (h : ∀ s, IsLeast (S s) (f s))
    (table : Table Cost σ) :
    IsLeast (fun b => ∃ w s, (some w, s) ∈ table ∧ S s (b - w)) (sumOver f table) := by
  induction table with
  | nil => exact ⟨nofun, by simp⟩
  | cons e table ih =>
    obtain ⟨w, s⟩ := e
    have own := h s
    show IsLeast _ (cheaper (together w (f s)) (sumOver f table))
    generalize sumOver f table = others at ih
    generalize f s = first at own
    simp only [IsLeast, List.mem_cons, Prod.mk.injEq] at *
    clear h
    refine ⟨fun a least => ?_, fun b ⟨v, t, listed, there⟩ => ?_⟩
    · by_cases old : others = some a
      · grind only
      · cases w <;> cases first <;> cases others <;> simp only [together, cheaper] at least <;> try contradiction
        all_goals exact ⟨_, s, .inl ⟨rfl, rfl⟩, own.1 _ (by grind only)⟩
    · rcases listed with ⟨rfl, rfl⟩ | listed
      · obtain ⟨a, rfl, low⟩ := own.2 _ there
        cases others <;> exact ⟨_, rfl, by omega⟩
      · obtain ⟨a, rfl, low⟩ := ih.2 b ⟨v, t, listed, there⟩
        cases w <;> cases first <;> exact ⟨_, rfl, by omega⟩

theorem isLeast_valueOf (cost : Stage → Nat → Int) (stages : List Stage) (state : State) :
    IsLeast (fun b => ∃ y, Accepts stages state y ∧ (List.zipWith cost stages y).sum = b)
      (valueOf (stages.map (costMove cost)) state) := by
  induction stages generalizing state with
  | nil => simp [IsLeast, Accepts, valueOf, back, Weight.one]
  | cons s stages ih =>
    refine cast (congrArg (IsLeast · _) (funext fun b => propext ?_)) (isLeast_sumOver ih (costMove cost s state))
    simp only [costMove, List.mem_filterMap, Option.map_eq_some_iff, Prod.mk.injEq, Option.some.injEq, Accepts]
    constructor
    · rintro ⟨_, _, ⟨c, inside, next, led, rfl, rfl⟩, y, accepted, sum⟩
      exact ⟨c :: y, ⟨c, inside, next, led, y, accepted, rfl⟩, by simp; omega⟩
    · rintro ⟨_, ⟨c, inside, next, led, y, accepted, rfl⟩, rfl⟩
      exact ⟨_, _, ⟨c, inside, next, led, rfl, rfl⟩, y, accepted, by simp; omega⟩

/-! ## The number of solutions

Helpers do not tell solutions apart, so a colouring of the other vertices leads to a set of states. -/

def withoutRepeats {α : Type} [DecidableEq α] : List α → List α
  | a :: b :: rest => if a = b then withoutRepeats (b :: rest) else a :: withoutRepeats (b :: rest)
  | few => few

@[simp] theorem mem_withoutRepeats {α : Type} [DecidableEq α] {a : α} {l : List α} : a ∈ withoutRepeats l ↔ a ∈ l := by
  fun_induction withoutRepeats <;> grind

def reached (s : Stage) (states : List State) (colours : List Nat) : List State :=
  match states.flatMap fun state => colours.filterMap (s.next state) with
  | a :: b :: rest => withoutRepeats ((sortBy (·.1) ((a :: b :: rest).map fun e => (Keyed.key e, e))).map (·.2))
  | few => few

theorem mem_reached {s : Stage} {states : List State} {colours : List Nat} {next : State} :
    next ∈ reached s states colours ↔ ∃ state ∈ states, ∃ c ∈ colours, s.next state c = some next := by
  suffices next ∈ reached s states colours ↔ next ∈ states.flatMap fun state => colours.filterMap (s.next state) by
    simpa using this
  unfold reached
  split
  next found => rw [found, mem_withoutRepeats, ((sortBy_perm _ _).map _).mem_iff]; simp [Function.comp_def]
  · rfl

/-- The colours that count as one way to go on, and what shows of them. -/
def Stage.choices (s : Stage) : List (List Nat × List Nat) :=
  if s.isHelper then [(s.domain, [])] else s.domain.map fun c => ([c], [c])

def countMove (s : Stage) : Move Int (List State) :=
  fun states => s.choices.filterMap fun choice =>
    let next := reached s states choice.1
    if next.isEmpty then none else some (1, next)

def views : List Stage → List State → List (List Nat)
  | [], states => if states.isEmpty then [] else [[]]
  | s :: stages, states =>
    s.choices.flatMap fun choice => (views stages (reached s states choice.1)).map (choice.2 ++ ·)

theorem mem_views {stages : List Stage} {states : List State} {z : List Nat} : z ∈ views stages states ↔
    ∃ state ∈ states, ∃ y, Accepts stages state y ∧ withoutHelpers (stages.map (·.toStep)) y = z := by
  induction stages generalizing states z with
  | nil => cases states <;> simp [views, Accepts, withoutHelpers]
  | cons s stages ih =>
    have shown : ∀ c y, withoutHelpers ((s :: stages).map (·.toStep)) (c :: y) =
        (if s.isHelper then [] else [c]) ++ withoutHelpers (stages.map (·.toStep)) y := by
      cases h : s.isHelper <;> simp [withoutHelpers, h]
    simp only [views, List.mem_flatMap, List.mem_map, ih, mem_reached, Accepts]
    constructor
    · rintro ⟨choice, listed, _, ⟨next, ⟨state, there, c, inside, led⟩, y, accepted, rfl⟩, rfl⟩
      refine ⟨state, there, c :: y, ⟨c, ?_, next, led, y, accepted, rfl⟩, (shown c y).trans ?_⟩ <;>
        (clear ih shown; grind [Stage.choices])
    · rintro ⟨state, there, _, ⟨c, inside, next, led, y, accepted, rfl⟩, rfl⟩
      refine ⟨if s.isHelper then (s.domain, []) else ([c], [c]), ?_, _,
        ⟨next, ⟨state, there, c, ?_, led⟩, y, accepted, rfl⟩,
        .trans ?_ (shown c y).symm⟩ <;> cases h : s.isHelper <;> simp [Stage.choices, h, inside]

theorem views_nodup {stages : List Stage} (domains : ∀ s ∈ stages, s.domain.Nodup) (states : List State) :
    (views stages states).Nodup := by
  induction stages generalizing states with
  | nil => cases states <;> simp [views]
  | cons s stages ih =>
    obtain ⟨own, others⟩ := List.forall_mem_cons.1 domains
    refine List.pairwise_flatMap.2 ⟨fun _ _ => List.pairwise_map.2 ((ih others _).imp (by simp)), ?_⟩
    unfold Stage.choices
    split
    · simp
    · exact List.pairwise_map.2 (own.imp (by simp +contextual))

theorem length_views (stages : List Stage) {states : List State} (some : states ≠ []) :
    valueOf (stages.map countMove) states = (views stages states).length := by
  induction stages generalizing states with
  | nil => simp [views, some, valueOf, back, Weight.one]
  | cons s stages ih =>
    have none : views stages [] = [] := List.eq_nil_iff_forall_not_mem.2 (by simp [mem_views])
    show sumOver (valueOf (stages.map countMove)) (countMove s states) = _
    simp only [countMove, views]
    induction s.choices with
    | nil => rfl
    | cons choice _ others =>
      by_cases empty : reached s states choice.1 = [] <;> simp_all [Weight.add, Weight.mul, -List.length_flatMap]

variable {P : Problem} {connected vertices : List Nat} {stages : List Stage} {o : Outlook}

theorem States.least (h : States P connected vertices (stages.map (·.toStep))) (valid : Valid o stages)
    (first : o.counts = [])
    (cost : Stage → Nat → Int) :
    IsLeast (fun b => ∃ x, P.Solution x ∧ (List.zipWith cost stages (inTheOrder vertices x)).sum = b)
      (valueOf (stages.map (costMove cost)) (.first connected)) := by
  refine cast (congrArg (IsLeast · _) (funext fun b => propext ?_)) (isLeast_valueOf cost stages _)
  simp only [h.accepts valid first]
  grind only

theorem States.exactly (h : States P connected vertices (stages.map (·.toStep))) (valid : Valid o stages)
    (first : o.counts = [])
    {images : List Nat → List (List Nat)} (alike : ∀ x y, P.Solution x → P.Solution y → (P.Alike images x y ↔
      withoutHelpers (stages.map (·.toStep)) (inTheOrder vertices x) = withoutHelpers (stages.map (·.toStep))
    (inTheOrder vertices y))) :
    ∃ number : Nat, valueOf (stages.map countMove) [.first connected] = number ∧ P.Exactly images number := by
  refine ⟨_, length_views stages (List.cons_ne_nil _ _), ?_⟩
  have distinct := views_nodup valid.domains [.first connected]
  let view (x) := withoutHelpers (stages.map (·.toStep)) (inTheOrder vertices x)
  have members : ∀ z, z ∈ views stages [.first connected] ↔ ∃ x, P.Solution x ∧ view x = z := by
    simp only [mem_views, List.mem_singleton, exists_eq_left, h.accepts valid first, view]; grind only
  generalize views _ _ = zs at distinct members
  obtain ⟨xs, rfl, solved⟩ : ∃ xs : List (List Nat), xs.map view = zs ∧ ∀ x ∈ xs, P.Solution x := by
    replace members := fun z => (members z).1
    clear distinct
    induction zs with
    | nil => exact ⟨[], rfl, nofun⟩
    | cons z zs ih =>
      obtain ⟨⟨x, solution, rfl⟩, others⟩ := List.forall_mem_cons.1 members
      obtain ⟨xs, rfl, solved⟩ := ih others
      exact ⟨x :: xs, rfl, List.forall_mem_cons.2 ⟨solution, solved⟩⟩
  refine ⟨xs, ⟨by simp, solved,
    (List.pairwise_map.1 distinct).imp_of_mem fun a b => mt (alike _ _ (solved _ a) (solved _ b)).1⟩,
    fun y solution => ?_⟩
  obtain ⟨x, listed, same⟩ := List.mem_map.1 ((members _).2 ⟨y, solution, rfl⟩)
  exact ⟨x, listed, (alike x y (solved x listed) solution).2 same⟩

end Prover
