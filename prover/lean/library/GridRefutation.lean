/-! ### A grid as a `Problem`

White is colour 0 and black is colour 1. Only one direction is needed: a grid gives a solution. -/

theorem cell_number (a : Cell) : cell (number a) = a := by
  ext <;> simp only [cell, number, Fin.ofNat, Nat.add_eq, Nat.mul_eq] <;> grind

theorem number_cell {v : Nat} (h : v < N * N) : number (cell v) = v := by
  simp only [cell, number, Fin.ofNat, Nat.add_eq, Nat.mul_eq]
  rw [Nat.mod_eq_of_lt (Nat.div_lt_of_lt_mul h), Nat.div_add_mod']

theorem number_lt (a : Cell) : number a < N * N :=
  Nat.lt_of_lt_of_le (Nat.succ_mul _ _ ▸ Nat.add_lt_add_left a.2.isLt _) (Nat.mul_le_mul_right N a.1.isLt)

def cells : List Cell := (List.finRange N).flatMap fun i => (List.finRange N).map fun j => (i, j)

theorem mem_cells (a : Cell) : a ∈ cells :=
  List.mem_flatMap.2 ⟨a.1, List.mem_finRange _, List.mem_map.2 ⟨a.2, List.mem_finRange _, rfl⟩⟩

def line (place : Fin N → Cell) : Constraint := .count ((List.finRange N).map fun j => (number (place j), 1)) [] K K

/-- The rows, the columns, and then the shades that must be in one piece. -/
def gridProblem (shades : List Bool) : Problem where
  vertices := N * N
  colours := 2
  edges := cells.flatMap fun a => (cells.filter (Neighbours a ·)).map fun b => (number a, number b)
  constraints := (List.finRange N).map (fun i => line (i, ·)) ++ (List.finRange N).map (fun j => line (·, j)) ++
    shades.map fun shade => .connected shade.toNat

theorem grid_solution {black : Cell → Bool} {shades : List Bool} (balanced : Balanced black)
    (pieces : ∀ shade ∈ shades, OnePiece Neighbours (black · = shade)) :
    (gridProblem shades).Solution fun v => (black (cell v)).toNat := by
  have same : ∀ a b : Bool, a.toNat = b.toNat ↔ a = b := by decide
  have lines : ∀ place : Fin N → Cell, (List.finRange N).countP (fun j => black (place j)) = K →
      (gridProblem shades).Holds (fun v => (black (cell v)).toNat) (line place) := by
    intro place count
    have one : ∀ b : Bool, (b.toNat == 1) = b := by decide
    simp only [line, Problem.Holds, List.countP_map, Function.comp_def, cell_number, one, count, List.countP_nil]
    omega
  refine ⟨fun v _ => Bool.toNat_lt _, fun k member => ?_⟩
  simp only [gridProblem, List.mem_append, List.mem_map] at member
  rcases member with (⟨i, _, rfl⟩ | ⟨j, _, rfl⟩) | ⟨shade, listed, rfl⟩
  · exact lines _ (balanced i).1
  · exact lines _ (balanced j).2
  · intro u v hu hv
    have path := pieces shade listed (cell u) (cell v) ((same _ _).1 hu.2) ((same _ _).1 hv.2)
    rw [← number_cell hu.1, ← number_cell hv.1]
    generalize cell v = b at path
    induction path with
    | start => exact .start
    | @step b c _ edge member ih =>
      refine ih.step (.inl ?_) ⟨number_lt c, (same _ _).2 ((cell_number c).symm ▸ member)⟩
      exact List.mem_flatMap.2
        ⟨b, mem_cells b, List.mem_map.2 ⟨c, List.mem_filter.2 ⟨mem_cells c, decide_eq_true edge⟩, rfl⟩⟩

/-- The lines that are `i` or next to it. Listing these spares the kernel a look at every pair of cells. -/
def around (i : Fin N) : List (Fin N) := (List.finRange N).filter fun j => i = j ∨ Next i j

theorem grid_webs_sound {shades : List Bool} {webs : List Web}
    (h : every webs (fun w => w.fits (gridProblem shades) &&
      every (List.finRange N) fun i => every (around i) fun i' =>
      every (List.finRange N) fun j => every (around j) fun j' =>
        !decide (Neighbours (i, j) (i', j')) || w.joins 2 (number (i, j)) (number (i', j'))) = true) :
    ∀ w ∈ webs, w.Sound (gridProblem shades) := by
  simp only [every_iff, Bool.and_eq_true] at h
  refine fun w listed => ⟨(h w listed).1, fun e member => ?_⟩
  simp only [gridProblem, List.mem_flatMap, List.mem_map, List.mem_filter, decide_eq_true_eq] at member
  obtain ⟨a, _, b, ⟨_, edge⟩, rfl⟩ := member
  have close : b.1 ∈ around a.1 ∧ b.2 ∈ around a.2 := by
    simp only [around, List.mem_filter, List.mem_finRange, true_and, decide_eq_true_eq]
    unfold Neighbours at edge
    grind
  have := (h w listed).2 a.1 (List.mem_finRange _) b.1 close.1 a.2 (List.mem_finRange _) b.2 close.2
  rwa [decide_eq_true edge] at this
