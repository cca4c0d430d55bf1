import Checker.Definitions
import Checker.Index
import Checker.Sorting

/-! # What every part of the checker needs of a problem -/

namespace Prover

def isSameStatement (s t : Statement) : Bool :=
  Nat.beq s.vertex t.vertex && Nat.beq s.colour t.colour && s.affirmed == t.affirmed && Nat.beq s.weight t.weight

instance : BEq Statement := ⟨isSameStatement⟩

instance : LawfulBEq Statement where
  eq_of_beq := by rintro ⟨⟩ ⟨⟩; simp +contextual [BEq.beq, isSameStatement]
  rfl := by simp [BEq.beq, isSameStatement]

instance : DecidableEq Statement := instDecidableEqOfLawfulBEq

theorem total_append (x : List Nat) (one other : List Statement) :
    total x (one ++ other) = total x one + total x other := by
  simp [total]

theorem joined_trans {α : Type} {r : α → α → Prop} {s : α → Prop} {a b c : α}
    (first : Joined r s a b) (second : Joined r s b c) : Joined r s a c := by
  induction second with
  | start => exact first
  | step _ edge member ih => exact ih.step edge member

/-- The neighbours of each vertex. -/
structure Graph (P : Problem) where
  index : Index Nat
  mem : ∀ {u v}, v ∈ index.find u ↔ P.Edge u v

def Graph.of (P : Problem) : Graph P :=
  ⟨.of (P.edges ++ P.edges.map Prod.swap), Index.mem_find.trans <| List.mem_append.trans <| or_congr_right <|
    List.mem_map.trans ⟨fun ⟨_, listed, same⟩ => by cases same; exact listed, fun listed => ⟨_, listed, rfl⟩⟩⟩

def isIncreasing : List Nat → Bool
  | a :: b :: rest => Nat.blt a b && isIncreasing (b :: rest)
  | _ => true

theorem nodup_of_isIncreasing {l : List Nat} (h : isIncreasing l = true) : l.Nodup := by
  suffices l.Pairwise (· < ·) from this.imp Nat.ne_of_lt
  induction l with
  | nil => exact .nil
  | cons a rest ih =>
    match rest with
    | [] => exact List.pairwise_singleton ..
    | b :: _ =>
      have ⟨less, later⟩ := Bool.and_eq_true_iff.1 h
      have less := Nat.le_of_ble_eq_true less
      refine .cons (List.forall_mem_cons.2 ⟨less, fun _ member => ?_⟩) (ih later)
      exact Nat.lt_trans less (List.rel_of_pairwise_cons (ih later) member)

/-- The visible part of every solution is in this list. -/
def Refuted (P : Problem) (excused : List (List Nat)) : Prop := ∀ x, P.Solution x → x.take P.visible ∈ excused

end Prover
