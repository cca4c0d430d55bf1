/-! ### A colouring of the graph is a solution of the problem -/

def areAdjacent (graph : Index Nat) : List Nat → Bool
  | [] => true
  | v :: rest => Nat.blt v N && rest.all (graph.find v).contains && areAdjacent graph rest

noncomputable def isTheGraph (P : Problem) : Bool :=
  let graph := (Graph.of ⟨[], edges, [], 0⟩).index
  P.domains == .replicate N (List.range C) &&
  P.constraints.all fun | .differ vertices => areAdjacent graph vertices | _ => false

theorem graph_solution {P : Problem} {colour : Nat → Nat} (h : isTheGraph P = true) (proper : Colouring colour) :
    P.Solution ((List.range N).map colour) := by
  simp only [isTheGraph, Bool.and_eq_true, beq_iff_eq, List.all_eq_true] at h
  refine ⟨by rw [h.1, List.length_map, List.length_range, List.length_replicate], fun v c has => ?_, fun k listed => ?_⟩
  · have := proper.1 v
    rw [h.1]
    generalize N = n, C = colours at *
    grind
  have checked := h.2 k listed
  split at checked
  case h_2 => cases checked
  next vertices =>
    have pairs : (∀ v ∈ vertices, v < N) ∧ vertices.Pairwise (colour · ≠ colour ·) := by
      clear listed
      induction vertices with
      | nil => exact ⟨List.forall_mem_nil _, .nil⟩
      | cons v rest ih =>
        simp only [areAdjacent, Bool.and_eq_true, Nat.blt_eq, List.all_eq_true, List.contains_iff_mem,
          Graph.mem] at checked
        exact ⟨List.forall_mem_cons.2 ⟨checked.1.1, (ih checked.2).1⟩,
          .cons (fun u member => (checked.1.2 u member).elim (proper.2 _) (proper.2 _ · |>.symm)) (ih checked.2).2⟩
    refine List.pairwise_map.2 (pairs.2.imp_of_mem fun one other differ => ?_)
    simpa only [List.getElem?_map, List.getElem?_range (pairs.1 _ one), List.getElem?_range (pairs.1 _ other),
      Option.map_some, ne_eq, Option.some.injEq] using differ
