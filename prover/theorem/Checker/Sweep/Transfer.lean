import Checker.Sweep.Weights

/-! # A strand's moves as tables

A *vector* has a value for each state of a list, in order. The lists of states are found by code that is not trusted,
and `tabulate` fails unless each move leads only to listed states. -/

namespace Prover
variable {A σ : Type} [Weight A]

/-- For each state, the table of where it leads, by the positions of the next states. -/
abbrev Matrix (A : Type) := List (Table A Nat)

noncomputable def pulled (matrix : Matrix A) (vector : List A) : List A :=
  let values := Index.ofList vector
  matrix.map (sumOver fun i => (values.first i).getD Weight.zero)

def sumAt (values : Array A) : Table A Nat → A
  | [] => Weight.zero
  | [e] => e.1 ⊠ values[e.2]?.getD Weight.zero
  | e :: rest => e.1 ⊠ values[e.2]?.getD Weight.zero ⊞ sumAt values rest

def pulledCompiled (matrix : Matrix A) (vector : List A) : List A := matrix.map (sumAt vector.toArray)

@[csimp] theorem pulled_eq : @pulled = @pulledCompiled := by
  funext A _ matrix vector
  refine List.map_congr_left fun row listed => ?_
  clear listed
  fun_induction sumAt _ row <;> simp_all [add_zero]

def pulledThrough (matrices : List (Matrix A)) (vector : List A) : List A := matrices.foldr pulled vector

variable [DecidableEq σ] [Keyed σ]

def positionsOf (states : List σ) : Index (Nat × σ) := .of ((Index.numbered 0 states).map fun e => (Keyed.key e.2, e))

def Index.position (positions : Index (Nat × σ)) (state : σ) : Option Nat :=
  ((positions.find (Keyed.key state)).find? (·.2 = state)).map (·.1)

def matrixOf (rows : List (Table A σ)) (next : List σ) : Option (Matrix A) :=
  let positions := positionsOf next
  rows.mapM (·.mapM fun e => (positions.position e.2).map (e.1, ·))

theorem map_of_mapM {α β γ : Type} {step : α → Option β} {f : β → γ} {g : α → γ}
    (each : ∀ a b, step a = some b → f b = g a)
    {one : List α} {other : List β} (h : one.mapM step = some other) : other.map f = one.map g := by
  induction one generalizing other with
  | nil => simp_all
  | cons a one ih =>
    simp only [List.mapM_cons, Option.pure_def, Option.bind_eq_bind, Option.bind_eq_some_iff, Option.some.injEq] at h
    obtain ⟨b, own, rest, others, rfl⟩ := h
    simp [each a b own, ih others]

theorem pulled_matrixOf {rows : List (Table A σ)} {next : List σ} {matrix : Matrix A}
    (h : matrixOf rows next = some matrix)
    (f : σ → A) : pulled matrix (next.map f) = rows.map (sumOver f) := by
  refine map_of_mapM (fun row numbered found => ?_) h
  have terms :=
    map_of_mapM (f := fun e : A × Nat => e.1 ⊠ ((next.map f)[e.2]?).getD Weight.zero) (g := fun e => e.1 ⊠ f e.2)
    (fun e _ located => by
      simp only [Index.position, Option.map_eq_some_iff] at located
      obtain ⟨_, ⟨⟨i, state⟩, hit, rfl⟩, rfl⟩ := located
      have same : state = e.2 := by simpa using List.find?_some hit
      obtain ⟨_, listed, equal⟩ := List.mem_map.1 (Index.mem_find.1 (List.mem_of_find?_eq_some hit))
      obtain ⟨_, rfl⟩ := Prod.mk.inj equal
      simp_all [Index.mem_numbered]) found
  simpa [sumOver, List.foldr_map] using congrArg (List.foldr Weight.add Weight.zero) terms

def statesIn (engine : Engine) (rows : List (Table A σ)) : List σ :=
  (moved (fun state => [(Weight.one, state)]) rows.flatten engine).map (·.2)

/-- The matrices of the moves from these states. The last move has to lead to the `last` states. -/
def tabulate (engine : Engine) (last : List σ) : List (Move A σ) → List σ → Option (List (Matrix A))
  | [], states => if states = last then some [] else none
  | move :: moves, states =>
    let rows := states.map move
    let next := if moves.isEmpty then last else statesIn engine rows
    (matrixOf rows next).bind fun matrix => (tabulate engine last moves next).map (matrix :: ·)

theorem pulledThrough_tabulate {engine : Engine} {last states : List σ} {moves : List (Move A σ)}
    {matrices : List (Matrix A)}
    (h : tabulate engine last moves states = some matrices) (f : σ → A) :
    pulledThrough matrices (last.map f) = states.map (back moves f) := by
  induction moves generalizing states matrices with
  | nil => grind [tabulate, pulledThrough, back]
  | cons move moves ih =>
    simp only [tabulate, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨matrix, own, rest, others, rfl⟩ := h
    show pulled matrix (pulledThrough rest _) = _
    rw [ih others, pulled_matrixOf own, List.map_map]
    rfl

def statesAfter (engine : Engine) (moves : List (Move A σ)) (states : List σ) : List σ :=
  moves.foldl (fun states move => statesIn engine (states.map move)) states

/-- The block is taken again until it leads to no new state. -/
def closure (engine : Engine) (block : List (Move A σ)) : Nat → (known fresh : List σ) → List σ
  | _, known, [] | 0, known, _ => known
  | fuel + 1, known, fresh =>
    let positions := positionsOf known
    let next := (statesAfter engine block fresh).filter fun state => (positions.position state).isNone
    closure engine block fuel (next ++ known) next

/-- What is known of a strand once its matrices are made. Vectors are over the `states` between two blocks. -/
structure Transfer (A σ : Type) where (states : List σ) (start : Matrix A) (block : List (Matrix A)) (ending : List A)

def Transfer.of (engine : Engine) (first : σ) (start block ending : List (Move A σ)) : Option (Transfer A σ) :=
  let begun := forwards engine start [(Weight.one, first)]
  let states := closure engine block 1000000000 (begun.map (·.2)) (begun.map (·.2))
  let last := statesAfter engine ending states
  (matrixOf [begun] states).bind fun start => (tabulate engine states block states).bind fun block =>
    (tabulate engine last ending states).map fun ending =>
      ⟨states, start, block, pulledThrough ending (last.map fun _ => Weight.one)⟩

/-- That of a whole strip: the start, and then what the vector is for. -/
def Transfer.value (T : Transfer A σ) (vector : List A) : A := (pulled T.start vector).headD Weight.zero

structure Transfer.Is (T : Transfer A σ) (first : σ) (start block ending : List (Move A σ)) : Prop where
  start : ∀ f, T.value (T.states.map f) = back start f first
  block : ∀ f, pulledThrough T.block (T.states.map f) = T.states.map (back block f)
  ending : T.ending = T.states.map (valueOf ending)

theorem Transfer.of_sound {engine : Engine} {first : σ} {start block ending : List (Move A σ)} {T : Transfer A σ}
    (h : Transfer.of engine first start block ending = some T) : T.Is first start block ending := by
  simp only [Transfer.of, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
  obtain ⟨_, begun, _, repeated, _, ended, rfl⟩ := h
  exact ⟨fun f => by simp [Transfer.value, pulled_matrixOf begun, sumOver_forwards, add_zero, Weight.one_mul],
    pulledThrough_tabulate repeated, pulledThrough_tabulate ended _⟩

/-! ## Any number of blocks -/

omit [DecidableEq σ] [Keyed σ]

def blocks (block : List (Move A σ)) (number : Nat) : (σ → A) → σ → A := back (List.replicate number block).flatten

theorem blocks_add (block : List (Move A σ)) (one other : Nat) (f : σ → A) :
    blocks block (one + other) f = blocks block one (blocks block other f) := by
  rw [blocks, ← List.replicate_append_replicate, List.flatten_append, back_append]; rfl

/-- The values with none, one, … of so many further blocks, and the vector with them all. -/
def Transfer.through (T : Transfer A σ) : Nat → List A → List A × List A
  | 0, vector => ([], vector)
  | number + 1, vector =>
    let value := T.value vector
    let rest := T.through number (pulledThrough T.block vector)
    (value :: rest.1, rest.2)

variable {T : Transfer A σ} {first : σ} {start block ending : List (Move A σ)}

theorem Transfer.Is.through (h : T.Is first start block ending) (number : Nat) (f : σ → A) :
    T.through number (T.states.map f) =
      ((List.range number).map fun j => back start (blocks block j f) first, T.states.map (blocks block number f)) := by
  induction number generalizing f with
  | zero => rfl
  | succ number ih =>
    have step : ∀ j, blocks block (j + 1) f = blocks block j (back block f) :=
      fun j => by rw [blocks_add]; simp [blocks]
    simp only [Transfer.through, h.block, ih, h.start, List.range_succ_eq_map, List.map_cons, List.map_map,
      Function.comp_def, step]
    rfl

/-- The value of a strip depends only on the values of the listed states. -/
theorem Transfer.Is.agree (h : T.Is first start block ending) {f g : σ → A} (same : ∀ s ∈ T.states, f s = g s)
    (j : Nat) :
    back start (blocks block j f) first = back start (blocks block j g) first := by
  have := (h.through j f).symm.trans (List.map_congr_left same ▸ h.through j g)
  rw [← h.start, ← h.start, (Prod.mk.inj this).2]

end Prover
