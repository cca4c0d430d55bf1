/-! ### Checking a colouring -/

theorem colouring_of_checks {x : Nat → Nat} (colours : below N (fun v => Nat.blt (x v) C) = true)
    (proper : every edges (fun e => !Nat.beq (x e.1) (x e.2)) = true) : Colouring x :=
  ⟨fun v hv => Nat.blt_eq ▸ below_iff.1 colours v hv,
    fun e member => Nat.ne_of_beq_eq_false (Bool.not_eq_true' _ ▸ every_iff.1 proper e member)⟩
