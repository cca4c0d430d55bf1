import Checker.Problems

/-! # Testing a listed solution -/

namespace Prover

/-- A set is in one piece if each member but a root has a neighbour in it of lower rank. -/
theorem onePiece_of_ranks {α : Type} {r : α → α → Prop} {s : α → Prop} (symmetric : ∀ a b, r a b → r b a) (root : α)
    (rank : α → Nat) (descends : ∀ a, s a → a = root ∨ ∃ b, s b ∧ r a b ∧ rank b < rank a) : OnePiece r s := by
  have both : ∀ n a, rank a < n → s a → Joined r s a root ∧ Joined r s root a := by
    intro n
    induction n with
    | zero => omega
    | succ n ih =>
      intro a below member
      rcases descends a member with rfl | ⟨b, inside, edge, lower⟩
      · exact ⟨.start, .start⟩
      · have ih := ih b (by omega) inside
        exact ⟨joined_trans (.step .start edge inside) ih.1, ih.2.step (symmetric _ _ edge) member⟩
  exact fun a b ha hb => joined_trans (both _ a (Nat.lt_succ_self _) ha).1 (both _ b (Nat.lt_succ_self _) hb).2

/-- A colouring, with each vertex's distance from the first of its colour if that colour is connected. -/
structure Witness where
  colours : List Nat
  rank : Nat → Nat

def isWithin : List Nat → List (List Nat) → Bool
  | colour :: colours, domain :: domains => domain.contains colour && isWithin colours domains
  | [], [] => true
  | _, _ => false

theorem isWithin_sound {x : List Nat} {domains : List (List Nat)} (h : isWithin x domains = true) :
    x.length = domains.length ∧ ∀ (v c : Nat), x[v]? = some c → c ∈ domains[v]?.getD [] := by
  fun_induction isWithin with
  | case1 _ _ _ _ ih =>
    simp only [Bool.and_eq_true, List.contains_iff_mem] at h
    exact ⟨by simp [(ih h.2).1], fun | 0, c => by grind | v + 1, c => by simpa using (ih h.2).2 v c⟩
  | case2 => simp
  | case3 => cases h

variable {P : Problem}

/-- `total`, with the colours looked up in an index. -/
def totalIn (x : Index Nat) (statements : List Statement) : Nat :=
  (statements.map fun s => if (x.first s.vertex == some s.colour) == s.affirmed then s.weight else 0).sum

@[simp] theorem totalIn_ofList (x : List Nat) (statements : List Statement) :
    totalIn (.ofList x) statements = total x statements := by simp [totalIn, total]

def meets (G : Graph P) (w : Witness) (x : Index Nat) : Constraint → Bool
  | .count statements least most => let sum : Int := totalIn x statements; least ≤ sum && sum ≤ most
  | .differ vertices => isIncreasing (sortBy id (vertices.map fun v => (x.first v).getD 0))
  | .connected colour =>
    let members := ((Index.numbered 0 w.colours).filter (Nat.beq ·.2 colour)).map (·.1)
    members.tail.all fun v => (G.index.find v).any fun u => Nat.blt (w.rank u) (w.rank v) && x.first u == some colour

theorem meets_sound {G : Graph P} {w : Witness} {k : Constraint} (h : meets G w (.ofList w.colours) k = true) :
    P.Meets w.colours k := by
  cases k with
  | count => simpa [meets, Problem.Meets] using h
  | differ vertices =>
    have distinct := (sortBy_perm id _).nodup (nodup_of_isIncreasing h)
    simp only [Problem.Meets, List.Nodup, List.pairwise_map, Index.first_ofList] at distinct ⊢
    exact distinct.imp (by grind)
  | connected colour =>
    simp only [meets] at h
    generalize e : List.map _ _ = members at h
    have listed : ∀ v, w.colours[v]? = some colour → v ∈ members := by simp [← e, Index.mem_numbered]
    refine onePiece_of_ranks (fun _ _ => Or.symm) (members.headD 0) w.rank fun v has => ?_
    simp only [List.all_eq_true, List.any_eq_true, G.mem, Bool.and_eq_true, Nat.blt_eq, Index.first_ofList] at h
    have := listed v has
    cases members <;> grind

def isSolution (G : Graph P) (w : Witness) : Bool :=
  let x := Index.ofList w.colours
  isWithin w.colours P.domains && P.constraints.all (meets G w x)

theorem isSolution_sound {G : Graph P} {w : Witness} (h : isSolution G w = true) : P.Solution w.colours := by
  simp only [isSolution, Bool.and_eq_true, List.all_eq_true] at h
  exact ⟨(isWithin_sound h.1).1, (isWithin_sound h.1).2, fun k listed => meets_sound (h.2 k listed)⟩

end Prover
