/-! ### A graph as a `Problem`

Colours can be renamed, so the vertices of a clique may be given the colours 0, 1, 2, … in advance.
Here each vertex of a list gets as its colour the number of vertices that follow it. -/

def pins : List Nat → List Constraint
  | [] => []
  | v :: rest => .among v [rest.length] :: pins rest

def Pinned (x : Nat → Nat) : List Nat → Prop
  | [] => True
  | v :: rest => x v = rest.length ∧ Pinned x rest

/-- The vertices form a clique, and there are enough colours for them. `place` finds each edge in the list. -/
noncomputable def isClique (place : Nat → Nat → Nat) : List Nat → Bool
  | [] => true
  | v :: rest =>
    decide (v < N ∧ rest.length < C) &&
    every rest (fun u => entry edges (place u v) fun e =>
      Nat.beq e.1 u && Nat.beq e.2 v || Nat.beq e.1 v && Nat.beq e.2 u) &&
    isClique place rest

noncomputable def graphProblem (clique : List Nat) : Problem :=
  ⟨N, C, [], pins clique ++ edges.map fun e => .differ [e.1, e.2]⟩

theorem Pinned.uses {x : Nat → Nat} {c : Nat} : ∀ {l : List Nat}, Pinned x l → c < l.length → ∃ u ∈ l, x u = c
  | v :: rest, h, less =>
    if e : c = rest.length then ⟨v, List.mem_cons_self, e ▸ h.1⟩
    else
      have ⟨u, member, colour⟩ := h.2.uses (c := c) (by rw [List.length_cons] at less; omega)
      ⟨u, List.mem_cons_of_mem _ member, colour⟩

theorem Pinned.rename {x f : Nat → Nat} :
    ∀ {l : List Nat}, Pinned x l → (∀ c < l.length, f c = c) → Pinned (fun v => f (x v)) l
  | [], _, _ => trivial
  | _ :: _, h, fixes =>
    ⟨(congrArg f h.1).trans (fixes _ (Nat.lt_succ_self _)), h.2.rename fun c less => fixes c (Nat.lt_succ_of_lt less)⟩

theorem Pinned.holds {P : Problem} {x : Nat → Nat} : ∀ {l : List Nat}, Pinned x l → ∀ k ∈ pins l, P.Holds x k
  | _ :: _, h, k, member => (List.mem_cons.1 member).elim (· ▸ List.mem_singleton.2 h.1) (h.2.holds k)

theorem pin_clique (place : Nat → Nat → Nat) {clique : List Nat} (h : isClique place clique = true)
    (some : ∃ x, Colouring x) : ∃ x, Colouring x ∧ Pinned x clique := by
  induction clique with
  | nil => exact some.imp fun _ proper => ⟨proper, trivial⟩
  | cons v rest ih =>
    simp only [isClique, Bool.and_eq_true, decide_eq_true_eq, every_iff] at h
    obtain ⟨x, proper, pinned⟩ := ih h.2
    have fresh : ¬ x v < rest.length := fun less => by
      obtain ⟨u, member, same⟩ := pinned.uses less
      obtain ⟨e, edge, ends⟩ := entry_mem (h.1.2 u member)
      simp only [Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq] at ends
      have := proper.2 e edge
      grind
    have := proper.1 v h.1.1.1
    have := h.1.1.2
    -- Swap the colour that `v` has with the one that it should have.
    let swap (c : Nat) := if c = x v then rest.length else if c = rest.length then x v else c
    refine ⟨fun u => swap (x u), ⟨fun u hu => ?_, fun e edge => ?_⟩, if_pos rfl, pinned.rename fun c _ => ?_⟩
    · have := proper.1 u hu
      grind
    · have := proper.2 e edge
      grind
    · grind

theorem graph_solution (place : Nat → Nat → Nat) {clique : List Nat} (h : isClique place clique = true)
    (some : ∃ x, Colouring x) : ∃ x, (graphProblem clique).Solution x := by
  obtain ⟨x, proper, pinned⟩ := pin_clique place h some
  refine ⟨x, proper.1, fun k member => (List.mem_append.1 member).elim (pinned.holds k) fun member => ?_⟩
  obtain ⟨e, edge, rfl⟩ := List.mem_map.1 member
  simpa [Problem.Holds] using proper.2 e edge
