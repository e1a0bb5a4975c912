package records

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/records/internal/transcript"
	"example.com/gridlab/bench/internal/sys/textio"
)

// maxDamage is how many damaged lines are named.
const maxDamage = 20

// Read reads the output of go test -bench, plain or as -json, and as a CI log or a
// shell may have dressed it. A line that cannot be used goes into Damage.
func Read(r *textio.Reader) (*File, error) { return readIgnoring(r, nil) }

// readIgnoring pools the samples whose configuration differs only in the given keys.
func readIgnoring(r *textio.Reader, ignored []string) (*File, error) {
	lines, err := transcript.Read(r)
	if err != nil {
		return nil, err
	}
	p := parser{r: r, file: &File{Name: r.Name(), Config: map[string][]string{}}, known: map[identity]*Benchmark{}, seen: map[[2]string]bool{}, ignored: ignored, counts: map[counted]int{}, taken: map[counted]bool{}}
	p.file.marks = marks{ended: map[string]bool{}, confirmed: map[nameInRun]int{}}
	var text strings.Builder
	// These are of the lines in text.
	var numbers []int
	var marked []place
	for _, line := range lines {
		switch line.Kind {
		case transcript.Failure:
			p.damage(line.Number, "the run failed: "+textio.Quote(line.Text))
		case transcript.Damage:
			p.damage(line.Number, line.Text)
		case transcript.Mark:
			if err := p.file.marks.read(line.Text); err != nil {
				p.damage(line.Number, "damaged line: "+err.Error())
			}
		case transcript.End:
			p.file.Ended = true
		default:
			p.file.Ended = p.file.Ended && line.Kind != transcript.Result
			text.WriteString(line.Text + "\n")
			numbers, marked = append(numbers, line.Number), append(marked, p.file.marks.at)
			if line.Kind == transcript.Result {
				p.file.marks.at.isLate = false
			}
		}
	}
	reader := benchfmt.NewReader(strings.NewReader(text.String()), r.Name())
	for reader.Scan() {
		_, at := reader.Result().Pos()
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			p.damage(numbers[at-1], "damaged line: "+record.Msg)
		case *benchfmt.Result:
			if err := p.take(record, marked[at-1]); err != nil {
				p.damage(numbers[at-1], err.Error())
			}
		}
	}
	file := p.file
	// A file that was cut short may lack all the samples that count.
	all := slices.DeleteFunc(file.Benchmarks, func(b *Benchmark) bool { return len(b.Units) == 0 })
	file.Crossed = slices.DeleteFunc(slices.Clone(all), func(b *Benchmark) bool { return b.Crossing == "" })
	file.Benchmarks = slices.DeleteFunc(all, func(b *Benchmark) bool { return b.Crossing != "" })
	file.Units, file.Varying = reader.Units(), varyingKeys(file)
	values := func(key string) string { return strings.Join(file.Config[key], ", ") }
	file.Run = Run{Complete: true, Machine: Machine{CPU: values("cpu"), OS: values("goos"), Arch: values("goarch")}}
	file.marks.describe(&file.Run)
	for _, id := range slices.Sorted(maps.Keys(file.marks.ended)) {
		p.list(RunKey, id)
	}
	return file, reader.Err()
}

// parser gathers results into the benchmarks of a file.
type parser struct {
	r       *textio.Reader
	file    *File
	ignored []string
	known   map[identity]*Benchmark
	// seen has the keys and values that are in the file's Config.
	seen map[[2]string]bool
	// counts has how many samples each benchmark has had in each run, and taken in which rounds.
	counts map[counted]int
	taken  map[counted]bool
}

type counted struct {
	identity
	Round
}

type identity struct {
	pkg, name, config string
	crossing          Crossing
}

func (p *parser) damage(line int, cause string) {
	if len(p.file.Damage) < maxDamage {
		p.file.Damage = append(p.file.Damage, p.r.ErrorAt(line, "%s", cause))
	}
}

func (p *parser) take(result *benchfmt.Result, marked place) error {
	if len(result.Config) > MaxConfigKeys {
		return fmt.Errorf("it comes under more than the limit of %d configuration keys", MaxConfigKeys)
	}
	round := Round{Run: result.GetConfig(RunKey)}
	if marked.Run == round.Run && marked.Number == outside {
		round.Run = ""
	}
	// A sample from outside a run must keep the file from counting as paired.
	p.list(RunKey, round.Run)
	config := Config{}
	for _, c := range result.Config {
		// Runs that were joined into one file are meant to be pooled.
		if c.Key == RunKey || c.Key == crossingKey {
			continue
		}
		p.list(c.Key, string(c.Value))
		if c.Key != "pkg" && !slices.Contains(p.ignored, c.Key) {
			config[c.Key] = string(c.Value)
		}
	}
	id := identity{result.GetConfig("pkg"), "Benchmark" + string(result.Name), config.Describe(slices.Sorted(maps.Keys(config))), Crossing(result.GetConfig(crossingKey))}
	if err := usable(result, p.known[id]); err != nil {
		return err
	}
	hasRound := round.Run != "" && marked.Run == round.Run && marked.Number > 0
	after, confirmed := p.file.marks.confirmed[nameInRun{Name{id.pkg, id.name}, round.Run}]
	confirmed = confirmed && hasRound
	if p.known[id] == nil {
		p.known[id] = &Benchmark{Package: id.pkg, Name: id.name, Config: config, Crossing: id.crossing, Samples: map[string]Series{}, Confirmed: true}
		p.file.Benchmarks = append(p.file.Benchmarks, p.known[id])
	}
	if p.known[id].Confirmed = p.known[id].Confirmed && confirmed; confirmed && marked.Number <= after {
		return nil
	}
	// In a file without marks, the i-th sample of each benchmark is from round i.
	p.counts[counted{id, round}]++
	if round.Number = p.counts[counted{id, round}]; hasRound {
		round = marked.Round
		if p.taken[counted{id, round}] {
			return fmt.Errorf("round %d of this benchmark comes twice; join only the same side of different runs", round.Number)
		}
		p.taken[counted{id, round}] = true
	}
	p.known[id].add(result.Values, place{round, marked.isLate})
	return nil
}

func (p *parser) list(key, value string) {
	if !p.seen[[2]string{key, value}] {
		p.seen[[2]string{key, value}] = true
		p.file.Config[key] = append(p.file.Config[key], value)
	}
}

// usable fails if a number is not finite, or if the result lacks the first unit of its
// benchmark, as a line that was cut short does.
func usable(result *benchfmt.Result, earlier *Benchmark) error {
	hasFirstUnit := earlier == nil || len(earlier.Units) == 0
	for i, v := range result.Values {
		// benchfmt leaves the unit of a zero untidied.
		_, unit := benchunit.Tidy(1, v.Unit)
		result.Values[i].Unit = unit
		if math.IsNaN(v.Value) || math.IsInf(v.Value, 0) || unit == UnitTime && v.Value < 0 {
			return fmt.Errorf("no usable number: %v %s", v.Value, textio.Printable(unit))
		}
		hasFirstUnit = hasFirstUnit || unit == earlier.Units[0]
	}
	if !hasFirstUnit {
		return fmt.Errorf("damaged line: it lacks the %s that this benchmark had before", textio.Printable(earlier.Units[0]))
	}
	return nil
}

func (b *Benchmark) add(values []benchfmt.Value, at place) {
	for _, v := range values {
		series, known := b.Samples[v.Unit]
		if !known {
			b.Units = append(b.Units, v.Unit)
			series.Late = map[Round]bool{}
		}
		series.Values = append(series.Values, v.Value)
		if at.Run != "" {
			series.Rounds = append(series.Rounds, at.Round)
		}
		if at.isLate {
			series.Late[at.Round] = true
		}
		b.Samples[v.Unit] = series
	}
}
