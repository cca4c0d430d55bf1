/-! ### Checking a colouring -/

theorem colouring_of_checks {x : Nat → Nat} (colours : (List.range N).all (fun v => Nat.blt (x v) C) = true)
    (proper : edges.all (fun e => !Nat.beq (x e.1) (x e.2)) = true) : Colouring x :=
  ⟨fun v low => Nat.blt_eq ▸ List.all_eq_true.1 colours v (List.mem_range.2 low),
    fun e member => Nat.ne_of_beq_eq_false (Bool.not_eq_true' _ ▸ List.all_eq_true.1 proper e member)⟩
