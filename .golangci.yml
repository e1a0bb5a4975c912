version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocognit
    - gocritic
    - nilerr
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    errcheck:
      # Results go through a bufio.Writer, whose Flush reports the first error.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
  exclusions:
    rules:
      # avo's instructions are meant to be dot-imported, so that they read as assembly.
      - path: asmgen/
        text: dot.imports
      # gocritic sees the pointer checks that cgo generates.
      - path: bench/peers/
        text: dupSubExpr
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
