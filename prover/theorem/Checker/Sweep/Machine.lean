import Checker.Sweep.Counts
import Checker.Sweep.Pieces

/-! # The states of a sweep

The colourings that lead through all the stages, without dying on the way, are just the solutions. -/

namespace Prover

structure State where
  sums : Array Nat
  /-- Each connected colour, with its pieces. -/
  pieces : List (Nat × List Nat)
  deriving Hashable

noncomputable def isSameArray (a b : Array Nat) : Bool := a.toList == b.toList

def isSameArrayCompiled (a b : Array Nat) : Bool := a == b

@[csimp] theorem isSameArray_eq : @isSameArray = @isSameArrayCompiled := by
  funext ⟨a⟩ ⟨b⟩; simp [isSameArray, isSameArrayCompiled]

instance : DecidableEq State := fun a b =>
  decidable_of_iff (isSameArray a.sums b.sums && a.pieces == b.pieces) (by cases a; cases b; simp [isSameArray])

def State.first (connected : List Nat) : State := ⟨#[], connected.map (·, [])⟩

def allPiecesAfter (s : Stage) (c : Nat) : List (Nat × List Nat) → Option (List (Nat × List Nat))
  | [] => some []
  | (colour, pieces) :: rest =>
    (piecesAfter s colour c pieces).bind fun own => (allPiecesAfter s c rest).map ((colour, own) :: ·)

def Stage.next (s : Stage) (state : State) (c : Nat) : Option State :=
  (arrayAfter c s.parts state.sums).bind fun sums => (allPiecesAfter s c state.pieces).map (⟨sums, ·⟩)

def Accepts : List Stage → State → List Nat → Prop
  | [], _, y => y = []
  | s :: stages, state, y =>
    ∃ c ∈ s.domain, ∃ next, s.next state c = some next ∧ ∃ rest, Accepts stages next rest ∧ y = c :: rest

theorem accepts_iff {x vertices y : List Nat} {stages : List Stage} (coloured : Colours x vertices stages y)
    (state : State) :
    Accepts stages state y ↔
      KeepsCounts stages y state.sums.toList ∧ ∀ e ∈ state.pieces, KeepsConnected e.1 stages y e.2 := by
  induction coloured generalizing state with
  | nil => simp [Accepts, KeepsCounts, KeepsConnected]
  | @cons v s c vertices stages y _ inside _ ih =>
    have all : ∀ pieces, (∀ e ∈ pieces, KeepsConnected e.1 (s :: stages) (c :: y) e.2) ↔
        ∃ next, allPiecesAfter s c pieces = some next ∧ ∀ e ∈ next, KeepsConnected e.1 stages y e.2 := fun pieces => by
      induction pieces with
      | nil => simp [allPiecesAfter]
      | cons e rest ih =>
        rw [List.forall_mem_cons, ih, KeepsConnected, allPiecesAfter]
        cases piecesAfter s e.1 c e.2 <;> cases allPiecesAfter s c rest <;> simp [-Prod.forall]
    have first : Accepts (s :: stages) state (c :: y) ↔ ∃ next, s.next state c = some next ∧ Accepts stages next y := by
      grind [Accepts]
    simp only [first, all, ih, KeepsCounts, Stage.next, arrayAfter]
    cases sumsAfter c s.parts state.sums.toList <;> cases allPiecesAfter s c state.pieces <;> simp [-Prod.forall]

/-- The colours that `x` gives these vertices. -/
def inTheOrder (vertices x : List Nat) : List Nat := vertices.map (x[·]?.getD 0)

def Within (P : Problem) (x : List Nat) : Prop :=
  x.length = P.domains.length ∧ ∀ v c : Nat, x[v]? = some c → c ∈ P.domains[v]?.getD []

/-- The steps state the problem, with its vertices in this order. -/
structure States (P : Problem) (connected vertices : List Nat) (steps : List Step) : Prop where
  perm : vertices.Perm (List.range P.domains.length)
  domains : steps.map (·.domain) = vertices.map (P.domains[·]?.getD [])
  meets : ∀ x, Within P x →
    ((∀ k ∈ P.constraints, P.Meets x k) ↔ AllMet x [] (countsOf vertices steps).2 ∧ ∀ c ∈ connected,
    OnePiece (fun u w => (u, w) ∈ edgesOf [] vertices steps ∨ (w, u) ∈ edgesOf [] vertices steps) (x[·]? = some c))

variable {P : Problem} {connected vertices : List Nat} {stages : List Stage} {o : Outlook}

theorem States.colours (h : States P connected vertices (stages.map (·.toStep))) {x : List Nat} (within : Within P x) :
    Colours x vertices stages (inTheOrder vertices x) := by
  have low : ∀ v ∈ vertices, v < x.length := by simp [h.perm.mem_iff, within.1]
  have domains := h.domains
  clear h
  induction vertices generalizing stages with
  | nil => cases stages <;> first | exact .nil | cases domains
  | cons v vertices ih =>
    obtain _ | ⟨s, stages⟩ := stages
    · cases domains
    simp only [List.map_cons, List.cons.injEq, List.forall_mem_cons] at domains low
    have has : x[v]? = some (x[v]?.getD 0) := by simp [low.1]
    exact .cons has (domains.1 ▸ within.2 _ _ has) (ih low.2 domains.2)

theorem States.exists_colouring (h : States P connected vertices (stages.map (·.toStep))) {state : State} {y : List Nat}
    (accepted : Accepts stages state y) : ∃ x, Within P x ∧ inTheOrder vertices x = y := by
  obtain ⟨colour, rfl, inside⟩ : ∃ colour : Nat → Nat,
      vertices.map colour = y ∧ ∀ v ∈ vertices, colour v ∈ P.domains[v]?.getD [] := by
    have distinct := h.perm.nodup_iff.2 List.nodup_range
    have domains := h.domains
    clear h
    induction vertices generalizing stages state y with
    | nil => cases stages <;> simp_all [Accepts]
    | cons v vertices ih =>
      obtain _ | ⟨s, stages⟩ := stages
      · cases domains
      simp only [List.map_cons, List.cons.injEq, List.nodup_cons] at domains distinct
      obtain ⟨c, inside, _, _, _, accepted, rfl⟩ := accepted
      obtain ⟨colour, rfl, others⟩ := ih accepted distinct.2 domains.2
      refine ⟨fun u => if u = v then c else colour u, ?_, by grind only [List.mem_cons]⟩
      simp only [List.map_cons, if_true, List.cons.injEq, true_and, List.map_inj_left]
      grind only
  have low : ∀ v, v ∈ vertices ↔ v < P.domains.length := by simp [h.perm.mem_iff]
  refine ⟨(List.range P.domains.length).map colour, ⟨by simp, fun v c has => ?_⟩,
    List.map_congr_left fun v listed => ?_⟩
  · have := inside v; have := low v; grind
  · simp [(low v).1 listed]

theorem States.accepts (h : States P connected vertices (stages.map (·.toStep))) (valid : Valid o stages)
    (first : o.counts = []) (y : List Nat) :
    Accepts stages (.first connected) y ↔ ∃ x, P.Solution x ∧ inTheOrder vertices x = y := by
  have main : ∀ x, Within P x →
      (Accepts stages (.first connected) (inTheOrder vertices x) ↔ P.Solution x) := fun x within => by
    have coloured := h.colours within
    obtain ⟨foreseen, counts⟩ := keepsCounts_iff coloured valid
    have none : (countsOf vertices (stages.map (·.toStep))).1 = [] := by simpa [first] using foreseen.length.symm
    have each := fun colour => keepsConnected_iff (colour := colour) (frontier := []) (pieces := [])
      (fun _ _ => Or.symm)
      coloured valid (h.perm.nodup_iff.2 List.nodup_range) (by simp [Stands]) (fun _ _ _ => Iff.rfl)
      (have new : ∀ u, x[u]? = some colour → u ∈ vertices := by simp only [h.perm.mem_iff, ← within.1]; grind
       ⟨id, [], id, ⟨by grind only, by grind only, .nil, by grind only, nofun, nofun⟩, .nil⟩) nofun
    rw [accepts_iff coloured, Problem.Solution, ← and_assoc, and_iff_right (id within : _ ∧ _), h.meets x within,
      State.first,
      counts [] (by simp [none]), List.forall_mem_map]
    simp only [each, none, AllMet, true_and]
  constructor
  · intro accepted
    obtain ⟨x, within, rfl⟩ := h.exists_colouring accepted
    exact ⟨x, (main x within).1 accepted, rfl⟩
  · rintro ⟨x, solution, rfl⟩
    exact (main x ⟨solution.1, solution.2.1⟩).2 solution

theorem Valid.domains (valid : Valid o stages) : ∀ s ∈ stages, s.domain.Nodup := by
  induction stages generalizing o with
  | nil => nofun
  | cons s _ ih =>
    obtain ⟨_, sound, valid⟩ := valid.cons
    exact List.forall_mem_cons.2 ⟨nodup_of_isIncreasing (by simp_all [Stage.isSound]), ih valid⟩

end Prover
