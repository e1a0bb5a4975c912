// Package compiler reads what Go's compiler says of its decisions.
package compiler

import (
	"regexp"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// Flags make the compiler say them. The go command keeps that text in its cache, unlike the files of -json.
const Flags = "-m=2 -d=ssa/check_bce/debug=1"

// Kind is a kind of decision.
type Kind int

// The kinds. Each says what a decision's Subject is.
const (
	// Inlines is at a call of that function.
	Inlines Kind = iota
	// CannotInline is at that function's declaration.
	CannotInline
	// Escapes is where that value is allocated on the heap.
	Escapes
	// Leaks is at a parameter, with the depth at which it outlives its call.
	Leaks
	ChecksBounds
)

// Position is a line of a file.
type Position struct {
	File string
	Line int
}

// Decision is one thing that the compiler did, or could not do.
type Decision struct {
	Kind
	Position
	Subject string
	// Why is set for CannotInline.
	Why string
	// Flow is how a value gets to the heap.
	Flow []Step
}

// Step is an expression that a value passes through.
type Step struct {
	Position
	Expression string
	// IsCall is true if it is passed to the function that the expression calls.
	IsCall bool
}

var (
	diagnostic = textio.Pattern(`^(.+?\.go):(\d+)(?::\d+)?: (.*)$`)
	flowStep   = textio.Pattern(`^ +from (.*) \(([^()]+)\) at (.+?\.go):(\d+)`)
	// Each has the subject, and then anything more.
	messages = map[Kind]func() *regexp.Regexp{
		Inlines:      textio.Pattern(`^inlining call to (.+)()$`),
		CannotInline: textio.Pattern(`^cannot inline (\S+?(?:\[.*\]\S*)?): (.*)$`),
		Escapes:      textio.Pattern(`^(\S.*) escapes to heap(?: in .*)?:()$`),
		Leaks:        textio.Pattern(`^parameter (\S+) leaks to [^~].* with (derefs=-?\d+):$`),
		ChecksBounds: textio.Pattern(`^Found (Is(?:Slice)?InBounds)()$`),
	}
)

// Log gathers decisions from the lines that a build prints.
type Log struct {
	// PathOf takes a file's name as the build prints it.
	PathOf    func(name string) string
	Decisions []Decision

	seen map[string]bool
	// isInFlow is true while lines belong to the last decision.
	isInFlow bool
}

// Read takes a line, and skips any that it does not know. A package may be compiled twice, with
// its tests and without, so a decision counts once.
func (l *Log) Read(line string) {
	found := diagnostic().FindStringSubmatch(line)
	if found == nil {
		return
	}
	if strings.HasPrefix(found[3], " ") {
		if step := flowStep().FindStringSubmatch(found[3]); step != nil && l.isInFlow {
			last := &l.Decisions[len(l.Decisions)-1]
			last.Flow = append(last.Flow, Step{l.position(step[3], step[4]), step[1], step[2] == "call parameter"})
		}
		return
	}
	if l.isInFlow = false; l.seen == nil {
		l.seen = map[string]bool{}
	}
	for kind, pattern := range messages {
		message := pattern().FindStringSubmatch(found[3])
		if message == nil || l.seen[line] {
			continue
		}
		d := Decision{Kind: kind, Position: l.position(found[1], found[2]), Subject: message[1], Why: message[2]}
		if kind == Leaks {
			d.Subject, d.Why = d.Subject+" "+d.Why, ""
		}
		l.seen[line], l.isInFlow, l.Decisions = true, true, append(l.Decisions, d)
	}
}

func (l *Log) position(file, line string) Position {
	number, _ := strconv.Atoi(line)
	return Position{l.PathOf(file), number}
}

var typeArguments = textio.Pattern(`\[.*\]`)

// BareName returns a function's own name, without its package, its receiver and its type arguments.
func BareName(function string) string {
	function = typeArguments().ReplaceAllString(function, "")
	return function[strings.LastIndex(function, ".")+1:]
}
