/-! ### Checking a solution of any problem -/

/-- A spanning tree for each connected colour. No vertex has two colours, so the trees share their tables. -/
structure Forest where
  /-- For each colour. -/
  root : Nat → Nat
  parent : Nat → Nat
  depth : Nat → Nat
  /-- Where the edge from a vertex to its parent stands in the problem's list. -/
  edge : Nat → Nat

noncomputable def meets (P : Problem) (x : Nat → Nat) (f : Forest) : Constraint → Bool
  | .among v colours => decide (x v ∈ colours)
  | .count is isNot min max =>
    let total : Nat := is.countP (fun s => x s.1 == s.2) + isNot.countP (fun s => x s.1 != s.2)
    decide (min ≤ total ∧ total ≤ max)
  | .differ vertices => decide (vertices.map x).Nodup
  | .connected c => below P.vertices fun v => !Nat.beq (x v) c || Nat.beq v (f.root c) ||
    (decide (f.parent v < P.vertices ∧ x (f.parent v) = c ∧ f.depth (f.parent v) < f.depth v) &&
      entry P.edges (f.edge v) fun e => decide (e = (v, f.parent v) ∨ e = (f.parent v, v)))

theorem solution_of_checks {P : Problem} {x : Nat → Nat} (f : Forest)
    (colours : below P.vertices (fun v => Nat.blt (x v) P.colours) = true)
    (constraints : every P.constraints (meets P x f) = true) : P.Solution x := by
  refine ⟨fun v hv => Nat.blt_eq ▸ below_iff.1 colours v hv, fun k member => ?_⟩
  have h := every_iff.1 constraints k member
  cases k with
  | connected c =>
    refine onePiece_of_tree (f.root c) f.parent f.depth fun v hv => ?_
    have h := below_iff.1 h v hv.1
    simp only [hv.2, Nat.beq_refl, Bool.not_true, Bool.false_or, Bool.or_eq_true, Bool.and_eq_true,
      Nat.beq_eq, decide_eq_true_eq] at h
    refine h.imp_right fun ⟨⟨vertex, colour, nearer⟩, listed⟩ => ?_
    obtain ⟨e, member, ends⟩ := entry_mem listed
    have edge : P.Edge v (f.parent v) := by
      rcases of_decide_eq_true ends with rfl | rfl
      · exact .inl member
      · exact .inr member
    exact ⟨⟨vertex, colour⟩, edge, edge.symm, nearer⟩
  | _ => simpa only [meets, Problem.Holds, decide_eq_true_eq] using h
