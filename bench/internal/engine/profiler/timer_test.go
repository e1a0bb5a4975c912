package profiler

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

func TestWhatIsTimedIsReadFromTheSource(t *testing.T) {
	// Each | is a line break. The timer is stopped on the lines with no(), and not on those with yes().
	for _, body := range []string{
		"yes() | for range b.N { | b.StopTimer() | no() | b.StartTimer() | yes() | }",
		"b.StopTimer() | no() | for range b.N { | no() | b.StartTimer() | yes() | b.StopTimer() | } | no()",
		"for range b.N { | no() | b.StartTimer() | yes() | b.StopTimer() | }",
		"for i := range b.N { | yes() | if i%9 == 0 { | b.StopTimer() | no() | b.StartTimer() | } | yes() | }",
		"no() | b.ResetTimer() | yes() | b.StopTimer() | no()",
		"no() | b.StopTimer() | b.ResetTimer() | no() | b.StartTimer() | yes()",
		"no() | for b.Loop() { | yes() | b.StopTimer() | no() | b.StartTimer() | } | no()",
		"no() | for b.Loop() { yes() } | no()",
		"yes() | b.StopTimer() | defer b.StartTimer() | no()",
		"defer b.StopTimer() | yes()",
		"if bad { | b.StopTimer() | no() | return | } | yes()",
		"for range b.N { | yes() | switch { | case bad: | b.StopTimer() | return no() | } | yes() | } | yes()",
		"b.StopTimer() | for range b.N { | no() | if bad { | b.StartTimer() | return | } | no() | }",
		"f := func() { | b.StopTimer() | } | yes()",
	} {
		positions, lines := token.NewFileSet(), strings.Split(`package p; import "testing" | func f() { | `+body+" | }", "|")
		file, err := parser.ParseFile(positions, "", strings.Join(lines, "\n"), 0)
		if err != nil {
			t.Fatal(err)
		}
		timer := timersOf(file, func(pos token.Pos) int { return positions.Position(pos).Line })[2]
		for i, line := range lines {
			if isStopped := timer.at(i+1) == stopped; strings.Contains(line, "no()") && !isStopped || strings.Contains(line, "yes()") && isStopped {
				t.Errorf("%s: line %d", body, i-1)
			}
		}
	}
}
