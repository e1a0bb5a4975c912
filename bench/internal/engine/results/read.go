package results

import (
	"math"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/sys/textio"
)

// maxDamage is how many damaged lines are named.
const maxDamage = 20

// Read reads the output of go test -bench, plain or as -json, and as a CI log or a
// shell may have dressed it. A line that cannot be used goes into Damage.
func Read(r *textio.Reader) (*File, error) {
	file := &File{Name: r.Name(), Config: map[string][]string{}}
	source := &cleaner{r: r, file: file, partial: map[string][]byte{}}
	reader := benchfmt.NewReader(source, r.Name())
	known, configs := map[[2]string]*Benchmark{}, map[[2]string]bool{}
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			source.damage(source.number, "damaged line: %s", record.Msg)
		case *benchfmt.Result:
			for _, key := range [...]string{"goos", "goarch", "cpu", RunKey} {
				// A sample from outside a run must keep the file from counting as paired.
				if value := record.GetConfig(key); !configs[[2]string{key, value}] && (value != "" || key == RunKey) {
					configs[[2]string{key, value}] = true
					file.Config[key] = append(file.Config[key], value)
				}
			}
			key := [2]string{record.GetConfig("pkg"), "Benchmark" + string(record.Name)}
			if !source.usable(record, known[key]) {
				continue
			}
			if known[key] == nil {
				known[key] = &Benchmark{Package: key[0], Name: key[1], Samples: map[string][]float64{}}
				file.Benchmarks = append(file.Benchmarks, known[key])
			}
			known[key].add(record.Values)
		}
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	file.Units = reader.Units()
	all := func(key string) string { return strings.Join(file.Config[key], ", ") }
	file.Run = Run{Complete: true, Machine: Machine{CPU: all("cpu"), OS: all("goos"), Arch: all("goarch")}}
	return file, reader.Err()
}

// usable reports a result as damage if a number is not finite, or if it lacks the
// first unit of its benchmark, as a line that was cut short does.
func (c *cleaner) usable(result *benchfmt.Result, earlier *Benchmark) bool {
	hasFirstUnit := earlier == nil
	for i, v := range result.Values {
		// benchfmt leaves the unit of a zero untidied.
		_, unit := benchunit.Tidy(1, v.Unit)
		result.Values[i].Unit = unit
		if math.IsNaN(v.Value) || math.IsInf(v.Value, 0) || unit == UnitTime && v.Value < 0 {
			c.damage(c.number, "no usable number: %v %s", v.Value, textio.Printable(unit))
			return false
		}
		hasFirstUnit = hasFirstUnit || unit == earlier.Units[0]
	}
	if !hasFirstUnit {
		c.damage(c.number, "damaged line: it lacks the %s that this benchmark had before", textio.Printable(earlier.Units[0]))
	}
	return hasFirstUnit
}

func (b *Benchmark) add(values []benchfmt.Value) {
	for _, v := range values {
		if b.Samples[v.Unit] == nil {
			b.Units = append(b.Units, v.Unit)
		}
		b.Samples[v.Unit] = append(b.Samples[v.Unit], v.Value)
	}
}
