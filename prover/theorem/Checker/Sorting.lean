/-! # A merge sort that the kernel can run

It recurses on fuel, of which there is plenty. The proofs need only that it loses nothing. -/

namespace Prover
variable {α : Type} (key : α → Nat)

def merge : Nat → List α → List α → List α
  | fuel + 1, a :: as, b :: bs =>
    match Nat.ble (key a) (key b) with
    | true => a :: merge fuel as (b :: bs)
    | false => b :: merge fuel (a :: as) bs
  | _, [], bs => bs
  | _, as, [] => as
  | 0, as, bs => as ++ bs

def mergePairs : List (List α) → List (List α)
  | one :: other :: rest => merge key 1000000000000 one other :: mergePairs rest
  | rest => rest

def mergeAll : Nat → List (List α) → List α
  | fuel + 1, one :: other :: rest => mergeAll fuel (mergePairs key (one :: other :: rest))
  | _, [only] => only
  | _, runs => runs.flatten

def sortBy (items : List α) : List α := mergeAll key 64 (items.map ([·]))

theorem merge_perm : ∀ (fuel : Nat) (as bs : List α), (merge key fuel as bs).Perm (as ++ bs)
  | 0, [], _ | _ + 1, [], _ => .refl _
  | 0, _ :: _, [] | _ + 1, _ :: _, [] => .of_eq (List.append_nil _).symm
  | 0, _ :: _, _ :: _ => .refl _
  | fuel + 1, a :: as, b :: bs => by
    show List.Perm (match Nat.ble (key a) (key b) with | true => _ | false => _) _
    cases Nat.ble (key a) (key b)
    · exact ((merge_perm fuel (a :: as) bs).cons b).trans List.perm_middle.symm
    · exact (merge_perm fuel as (b :: bs)).cons a

theorem mergePairs_perm : ∀ runs : List (List α), (mergePairs key runs).flatten.Perm runs.flatten
  | [] | [_] => .refl _
  | _ :: _ :: rest => ((merge_perm key _ _ _).append (mergePairs_perm rest)).trans (.of_eq (List.append_assoc ..))

theorem mergeAll_perm : ∀ (fuel : Nat) (runs : List (List α)), (mergeAll key fuel runs).Perm runs.flatten
  | 0, [] | _ + 1, [] | 0, _ :: _ :: _ => .refl _
  | 0, [_] | _ + 1, [_] => .of_eq (List.append_nil _).symm
  | fuel + 1, _ :: _ :: _ => (mergeAll_perm fuel _).trans (mergePairs_perm key _)

theorem sortBy_perm (items : List α) : (sortBy key items).Perm items :=
  (mergeAll_perm key _ _).trans (.of_eq (by induction items <;> simp_all))

end Prover
