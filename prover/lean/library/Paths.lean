/-- `b` can be reached from `a` by steps between neighbours, each of which lands in the set `s`. -/
inductive Joined {α : Type} (neighbours : α → α → Prop) (s : α → Prop) (a : α) : α → Prop
  | start : Joined neighbours s a a
  | step {b c : α} : Joined neighbours s a b → neighbours b c → s c → Joined neighbours s a c

/-- Every two members of `s` are joined within `s`. -/
def OnePiece {α : Type} (neighbours : α → α → Prop) (s : α → Prop) : Prop :=
  ∀ a b, s a → s b → Joined neighbours s a b
