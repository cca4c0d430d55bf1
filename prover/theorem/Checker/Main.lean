import Checker.Certificate

/-! # The program

`checker FOLDER…` prints `verified` or `rejected: REASON` for each certificate, and ends with status 0 only if all are
verified. With no arguments, it takes a folder from each line of its standard input. -/

open Prover System

/-- info: 'Prover.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

def readPresent (folder : FilePath) (names : List String) : IO Files :=
  names.filterMapM fun (name : String) => do
    if ← (folder / name).pathExists then return some (name, ← IO.FS.readBinFile (folder / name)) else return none

/-- Each part's folder has an entry too, whose name ends in a slash. -/
def readFiles (folder : FilePath) : IO Files := do
  let mut files ← readPresent folder ("problem.json" :: "claim.json" :: refutationFiles)
  if ← (folder / "parts").isDir then
    for part in ← (folder / "parts").readDir do
      unless part.fileName.startsWith "." do
        let own := s!"parts/{part.fileName}/"
        files := (own, .empty) :: (← readPresent folder (("part.json" :: refutationFiles).map (own ++ ·))) ++ files
  return files

def report (folder : FilePath) : IO Bool := do
  let result ← try check <$> readFiles folder catch error => pure (.error s!"cannot read it: {(toString error).quote}")
  IO.println (match result with | .ok _ => "verified" | .error reason => s!"rejected: {reason}")
  (← IO.getStdout).flush
  return result.isOk

def main (folders : List String) : IO UInt32 := do
  let mut verified := (← folders.mapM fun (folder : String) => report folder).all id
  while folders.isEmpty do
    let line ← (← IO.getStdin).getLine
    if line.isEmpty then break
    verified := (← report (line.dropSuffix "\n").toString) && verified
  return if verified then 0 else 1
