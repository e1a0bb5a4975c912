// These benchmarks do no work. They report the time that the side's function cost gives, and
// write each of their runs to a log if there is one.
package scripted

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var (
	first string
	round int
)

func report(b *testing.B) {
	// On a loaded machine the log's time would cut b.N short, and its allocations would show.
	b.StopTimer()
	b.ReportMetric(0, "B/op")
	b.ReportMetric(0, "allocs/op")
	length := flag.Lookup("test.benchtime").Value.String()
	// In the plain layout, a package's functions lie in the order of its source.
	places := []uintptr{place(strings.Clone), place(strings.Compare), place(strings.Count), place(strings.Fields), place(strings.Repeat)}
	plain := slices.IsSorted(places) && places[len(places)-1]-places[0] < 1<<16
	if b.N == 1 && os.Getenv("SCRIPT_LOG") != "" {
		log, _ := os.ReadFile(os.Getenv("SCRIPT_LOG"))
		start := fmt.Sprint(side, " ", b.Name(), " ", length, " ")
		round = strings.Count("\n"+string(log), "\n"+start)
		line := fmt.Sprintf("%s%x-%x %v\n", start, places[0], places[1], plain)
		if err := os.WriteFile(os.Getenv("SCRIPT_LOG"), append(log, line...), 0o666); err != nil {
			b.Fatal(err)
		}
	}
	if first == "" {
		first = b.Name()
	}
	time := cost(conditions{round: round, short: length != "1s", later: first != b.Name(), plain: plain})
	if time < 0 {
		b.Fatal("as scripted")
	}
	b.ReportMetric(time, "ns/op")
}

func place[F any](function F) uintptr { return reflect.ValueOf(function).Pointer() }

func BenchmarkA(b *testing.B) { report(b) }

func BenchmarkB(b *testing.B) { report(b) }
