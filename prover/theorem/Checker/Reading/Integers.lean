import Checker.Integers
import Checker.Reading.Json

/-! # Reading integers -/

namespace Prover

def readIntegers (domains : List (List Nat)) (colours visible : Nat) (json : Json) : Read (Array Integer) := do
  let domains := domains.toArray
  let mut taken := Array.replicate domains.size false
  let mut integers := #[]
  for entry in ← json.eachIn "integers" pure do
    entry.requireKeys ["min", "max", "vertex", "colour"]
    let (lowest, highest) := (← (entry.get "min").asInteger, ← (entry.get "max").asInteger)
    let (first, colour) := (← (entry.get "vertex").asIndex (domains.size + 1), ← (entry.get "colour").asIndex colours)
    let length := if highest ≤ lowest then 0 else (highest - lowest).toNat.log2 + 1
    require (lowest ≤ highest && length ≤ 256) "an integer has no values, or too many"
    require (first + length ≤ domains.size) "an integer's digits are out of range"
    require (visible ≤ first || first + length ≤ visible) "only some of an integer's digits are helpers"
    for v in [first:first + length] do
      require (!taken[v]!) "two integers share a digit"
      require (domains[v]!.all fun c => c == colour || c + 1 == colour) "a digit has over two colours"
      taken := taken.set! v true
    integers := integers.push ⟨lowest, highest, List.range' first length, colour⟩
  return integers

/-- The multiples of integers that are listed under the key `integers`. -/
def readMultiples (integers : Array Integer) (json : Json) : Read (List (Int × Integer)) :=
  json.eachIn "integers" fun entry => do
    let (number, coefficient) ← entry.asPair
    require ((← coefficient.asInteger) != 0) "a coefficient is 0"
    return (← coefficient.asInteger, integers[← number.asIndex integers.size]!)

/-- A small file can name a long integer very many times. -/
def digitsNamedIn (integers : Array Integer) (json : Json) : Read Nat :=
  List.sum <$> json.eachIn "integers" fun entry =>
    return integers[← (← entry.asPair).1.asIndex integers.size]!.digits.length

end Prover
