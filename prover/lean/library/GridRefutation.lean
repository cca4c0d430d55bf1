/-! ### A grid is a solution of the problem

White is colour 0 and black is colour 1. -/

theorem cell_number (a : Cell) : cell (number a) = a := by
  have positive := Nat.zero_lt_of_lt a.1.isLt
  ext <;> simp only [cell, number, Fin.ofNat, Nat.add_eq, Nat.mul_eq]
  · rw [Nat.mul_comm, Nat.mul_add_div positive, Nat.div_eq_of_lt a.2.isLt, Nat.add_zero, Nat.mod_eq_of_lt a.1.isLt]
  · exact Nat.mul_add_mod_of_lt a.2.isLt

theorem number_cell {v : Nat} (h : v < N * N) : number (cell v) = v := by
  simp only [cell, number, Fin.ofNat, Nat.add_eq, Nat.mul_eq]
  rw [Nat.mod_eq_of_lt (Nat.div_lt_of_lt_mul h), Nat.div_add_mod']

theorem number_lt (a : Cell) : number a < N * N :=
  Nat.lt_of_lt_of_le (Nat.succ_mul _ _ ▸ Nat.add_lt_add_left a.2.isLt _) (Nat.mul_le_mul_right N a.1.isLt)

def line (place : Fin N → Cell) : Constraint :=
  .count ((List.finRange N).map fun j => ⟨number (place j), 1, true, 1⟩) K K

/-- The rows, the columns, and then the shades that must be in one piece. -/
def gridRules (shades : List Bool) : List Constraint :=
  (List.finRange N).map (fun i => line (i, ·)) ++ (List.finRange N).map (fun j => line (·, j)) ++
    shades.map fun shade => .connected shade.toNat

/-- The lines that are `i` or next to it. Listing these spares the kernel a look at every pair of cells. -/
def around (i : Fin N) : List (Fin N) := (List.finRange N).filter fun j => i = j ∨ Next i j

def isTheGrid (shades : List Bool) (P : Problem) : Bool :=
  let rules := Index.of ((gridRules shades).map fun k => (keyOfConstraint k, k))
  P.domains == .replicate (N * N) [0, 1] &&
  (P.constraints.all fun k => (rules.find (keyOfConstraint k)).any (isSameConstraint k)) &&
  (shades.isEmpty || (List.finRange N).all fun i => (around i).all fun i' =>
    (List.finRange N).all fun j => (around j).all fun j' =>
    !decide (Neighbours (i, j) (i', j')) || ((Graph.of P).index.find (number (i, j))).contains (number (i', j')))

theorem grid_solution {P : Problem} {black : Cell → Bool} {shades : List Bool} (h : isTheGrid shades P = true)
    (balanced : Balanced black) (pieces : ∀ shade ∈ shades, OnePiece Neighbours (black · = shade)) :
    ∃ x, P.Solution x := by
  simp only [isTheGrid, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, List.all_eq_true, List.any_eq_true,
    Index.mem_find, List.contains_iff_mem, Graph.mem] at h
  obtain ⟨x, length, colours⟩ : ∃ x : List Nat, x.length = N * N ∧ ∀ a, x[number a]? = some (black a).toNat :=
    ⟨(List.range (N * N)).map fun v => (black (cell v)).toNat, by rw [List.length_map, List.length_range], fun a => by
      rw [List.getElem?_map, List.getElem?_range (number_lt a), Option.map_some, cell_number]⟩
  have is_cell : ∀ {v c : Nat}, x[v]? = some c → ∃ a, number a = v ∧ (black a).toNat = c := fun {v _} has =>
    have same := number_cell (length ▸ (List.getElem?_eq_some_iff.1 has).1)
    ⟨cell v, same, Option.some.inj ((colours _).symm.trans (same.symm ▸ has))⟩
  have lines : ∀ place : Fin N → Cell, (List.finRange N).countP (fun j => black (place j)) = K →
      P.Meets x (line place) := by
    intro place count
    have : ∀ l : List (Fin N),
        total x (l.map fun j => ⟨number (place j), 1, true, 1⟩) = l.countP (fun j => black (place j)) := by
      intro l
      induction l with
      | nil => rfl
      | cons j _ ih =>
        simp only [total, List.map_cons, List.sum_cons, List.countP_cons, colours] at ih ⊢
        rw [ih]; cases black (place j) <;> simp [Nat.add_comm]
    exact ⟨by rw [this, count]; exact Int.le_refl _, by rw [this, count]; exact Int.le_refl _⟩
  refine ⟨x, by rw [length, h.1.1, List.length_replicate], fun v c has => ?_, fun k listed => ?_⟩
  · obtain ⟨a, rfl, rfl⟩ := is_cell has
    rw [h.1.1, List.getElem?_replicate, if_pos (number_lt a)]
    cases black a <;> decide
  obtain ⟨rule, found, same⟩ := h.1.2 k listed
  obtain ⟨_, member, e⟩ := List.mem_map.1 found
  refine meets_same same ((Prod.mk.inj e).2 ▸ ?_)
  simp only [gridRules, List.mem_append, List.mem_map] at member
  rcases member with (⟨i, _, rfl⟩ | ⟨j, _, rfl⟩) | ⟨shade, wanted, rfl⟩
  · exact lines _ (balanced i).1
  · exact lines _ (balanced j).2
  have edges := h.2.resolve_left fun none => by simp [List.isEmpty_iff.1 none] at wanted
  have injective : ∀ {p q : Bool}, p.toNat = q.toNat → p = q := by decide
  intro _ _ has_one has_other
  obtain ⟨a, rfl, one⟩ := is_cell has_one
  obtain ⟨b, rfl, other⟩ := is_cell has_other
  have path := pieces shade wanted a b (injective one) (injective other)
  clear other has_other
  induction path with
  | start => exact .start
  | @step b c _ edge has ih =>
    have close : c.1 ∈ around b.1 ∧ c.2 ∈ around b.2 := by
      simp only [around, List.mem_filter, List.mem_finRange, true_and, decide_eq_true_eq]
      unfold Neighbours at edge
      grind only
    exact ih.step ((edges b.1 (List.mem_finRange _) c.1 close.1 b.2 (List.mem_finRange _) c.2 close.2).resolve_left
      (by simpa using edge)) ((colours c).trans (congrArg (some ·.toNat) has))
