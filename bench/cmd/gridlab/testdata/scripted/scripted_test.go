// These benchmarks do no work. They report the time that the side's function cost gives, and
// write each of their runs to a log.
package scripted

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
)

var previous string

func report(b *testing.B) {
	// On a loaded machine the log's time would cut b.N short, and its allocations would show.
	b.StopTimer()
	b.ReportMetric(0, "B/op")
	b.ReportMetric(0, "allocs/op")
	length := flag.Lookup("test.benchtime").Value.String()
	// Where these functions lie tells one layout from another.
	layout := fmt.Sprintf("%x-%x", reflect.ValueOf(pick).Pointer(), reflect.ValueOf(strings.Fields).Pointer())
	log, _ := os.ReadFile(os.Getenv("SCRIPT_LOG"))
	earlier := map[string]bool{}
	for line := range strings.Lines(string(log)) {
		if words := strings.Fields(line); words[0] == side && words[3] != layout {
			earlier[words[3]] = true
		}
	}
	if b.N == 1 {
		line := fmt.Sprintln(side, b.Name(), length, layout)
		if err := os.WriteFile(os.Getenv("SCRIPT_LOG"), append(log, line...), 0o666); err != nil {
			b.Fatal(err)
		}
	}
	if previous == "" {
		previous = b.Name()
	}
	time := cost(conditions{round: len(earlier), short: length != "1s", later: previous != b.Name()})
	if time < 0 {
		b.Fatal("as scripted")
	}
	// So small a time never uses up a budget, however loaded the machine is.
	b.ReportMetric(time/1e6, "ns/op")
}

func BenchmarkA(b *testing.B) { report(b) }

func BenchmarkB(b *testing.B) { report(b) }
