package gotest

import (
	"context"
	"errors"
	"strings"
	"sync"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Rivals is one benchmark of each of several packages, and how they may be paired.
type Rivals struct {
	Benchmarks []*Benchmark
	Pairing    subject.Pairing
}

// Round is one sample of each of some rivals, or none if any did not run well.
type Round struct {
	Samples []records.Sample
	Pairing subject.Pairing
	// Spoiled is set if a benchmark did what the pairing is wrong for.
	Spoiled *Limit
}

// Lockstep takes a round of each row. Their benchmarks must come from the same packages, one
// for each side. Each side runs in order, and at full length if none is given. It is held at the
// start of a benchmark until the others have come to it too, so that they can be paired.
func Lockstep(ctx context.Context, rows []Rivals, length subject.Benchtime) (rounds []Round, err error) {
	sides, rowOf := make([]*stepper, len(rows[0].Benchmarks)), map[*Benchmark]int{}
	// What comes before a wanted benchmark is not timed, so the sides run that at the same time.
	var untimed sync.WaitGroup
	for i := range sides {
		var wanted []*Benchmark
		for r, row := range rows {
			wanted, rowOf[row.Benchmarks[i]] = append(wanted, row.Benchmarks[i]), r
		}
		untimed.Go(func() { sides[i] = startStepper(ctx, wanted, length, len(sides)-1) })
	}
	untimed.Wait()
	rounds = make([]Round, len(rows))
	for sides[0].at != nil {
		r := rowOf[sides[0].at]
		rounds[r].Pairing = rows[r].Pairing
		var ready []*stepper
		for i, side := range sides {
			// If the sides differ in their order, one may have passed it already.
			b := rows[r].Benchmarks[i]
			for side.at != nil && side.at != b && !side.hasRun(b) {
				side.measure(subject.Slot{})
				side.advance()
			}
			if side.at == b {
				ready = append(ready, side)
			} else {
				rounds[r].Pairing = subject.Turns
			}
		}
		subject.Together(len(ready), rounds[r].Pairing, func(i int, slot subject.Slot) { ready[i].measure(slot) })
		for _, side := range ready {
			untimed.Go(side.advance)
		}
		untimed.Wait()
	}
	for _, side := range sides {
		err = errors.Join(err, side.finish())
	}
	for r, row := range rows {
		rounds[r] = rounds[r].collect(row, sides)
		for i, sample := range rounds[r].Samples {
			row.Benchmarks[i].keepIfFull(sample, length)
		}
	}
	return rounds, err
}

// collect adds the samples, unless a side has none.
func (round Round) collect(row Rivals, sides []*stepper) Round {
	for i, b := range row.Benchmarks {
		r, ran := sides[i].results[b]
		if !ran {
			return Round{}
		}
		if l, ok := errors.AsType[Limit](r.Err); ok {
			round.Spoiled = &l
		}
		round.Samples = append(round.Samples, r.Sample)
	}
	return round
}

// stepper is a test binary that runs only when it is told to. Between calls it is paused.
type stepper struct {
	// at is the wanted benchmark that is about to start, or nil once the binary has ended.
	at      *Benchmark
	results map[*Benchmark]Result

	wanted  map[string]*Benchmark // by name
	output  *output
	process *proc.Process
	// The reader of the output sends on stops when a wanted benchmark is about to start, and
	// nil when it has ended. It then waits for proceed, and so does the binary.
	stops   chan *Benchmark
	proceed chan struct{}
	// running is the reader's own note of the wanted benchmark that has started.
	running *Benchmark
	ended   sync.WaitGroup
	err     error
}

// startStepper runs a package as far as the first wanted benchmark.
func startStepper(ctx context.Context, wanted []*Benchmark, length subject.Benchtime, others int) *stepper {
	p := wanted[0].Package
	running, in := p.inOrder(wanted, length, others)
	s := &stepper{
		results: map[*Benchmark]Result{}, wanted: map[string]*Benchmark{}, output: newOutput(running),
		stops: make(chan *Benchmark), proceed: make(chan struct{}, 1),
	}
	for _, b := range wanted {
		s.wanted[b.name] = b
	}
	// Only with -test.v does package testing say that a benchmark starts.
	in.args, in.gated = append(in.args, "-test.v=test2json"), true
	in.line = s.read
	in.attend = func(p *proc.Process) func() {
		s.process = p
		return func() {}
	}
	s.ended.Go(func() {
		defer close(s.stops)
		_, s.err = p.run(ctx, in)
	})
	s.await()
	return s
}

func (s *stepper) read(line string) (progress bool) {
	progress = s.output.read(line)
	kind, name, isOwn := cutMark(line)
	switch {
	case !isOwn:
		return progress
	case s.running == nil && kind == "=== RUN" && s.wanted[name] != nil:
		s.running = s.wanted[name]
		delete(s.wanted, name)
	case s.running != nil && (kind == "=== NAME" && name == "" || strings.HasPrefix(kind, "---") && name != ""):
		s.running = nil
	default:
		return true
	}
	s.process.SetTimeout(0)
	s.stops <- s.running
	<-s.proceed
	return true
}

// await waits for the next stop.
func (s *stepper) await() {
	if s.at = <-s.stops; s.process != nil {
		s.process.Pause()
	}
}

// advance runs from the end of one wanted benchmark to the start of the next.
func (s *stepper) advance() {
	s.process.Resume()
	s.release()
	s.await()
}

// release never blocks, since the reader may have gone.
func (s *stepper) release() {
	select {
	case s.proceed <- struct{}{}:
	default:
	}
}

// measure runs the benchmark that is about to start.
func (s *stepper) measure(slot subject.Slot) {
	b := s.at
	leave := slot.Enter(s.process)
	s.release()
	<-s.stops
	usage := leave()
	s.process.Pause()
	if r, ok := s.output.results[b]; ok {
		sample, err := ownPart(r, slot, usage)
		s.results[b] = Result{Sample: sample, Err: err}
	}
}

// hasRun reports whether a wanted benchmark has had its turn. The reader is at rest whenever this is asked.
func (s *stepper) hasRun(b *Benchmark) bool { return s.wanted[b.name] == nil }

// finish lets the binary run to its end.
func (s *stepper) finish() error {
	for s.at != nil {
		s.measure(subject.Slot{})
		s.advance()
	}
	s.ended.Wait()
	return s.err
}
