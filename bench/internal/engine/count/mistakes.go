package count

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/human"
)

func warning(b *gotest.Benchmark, kind records.Mistake, text string) records.Warning {
	return records.Warning{Package: b.Row.Package, Name: b.Row.Benchmark, Kind: kind, Text: text}
}

// TimerWarnings has one for each benchmark that was dropped for its timer.
func TimerWarnings(troubled []*gotest.Benchmark) (warnings []records.Warning) {
	for _, b := range troubled {
		if b.TimerFault != "" {
			warnings = append(warnings, warning(b, records.Timer, b.TimerFault+". "+mendTimer))
		}
	}
	return warnings
}

const mendTimer = "Follow each StopTimer with a StartTimer, and prepare the inputs of a short operation before the loop, or pass a count such as --benchtime 1000x."

// A benchmark is searched only if two set-ups take less than slowSetUp, and an operation less than slowOperation.
// The search takes about six set-ups and ten operations.
const slowSetUp, slowOperation = time.Second, 100 * time.Millisecond

// Mistakes returns a warning if a benchmark makes one, or says why it was not searched. Each kind is first looked
// for in a brief run of the plain binary.
func (c *Counter) Mistakes(ctx context.Context, b *gotest.Benchmark) (_ []records.Warning, whyNot string) {
	if b.Discovered().Nanoseconds() == 0 && b.Discovered().Iterations < gotest.MostIterations {
		return nil, "" // it reports no time, so none can mislead
	}
	if c.timeLeft() <= 0 {
		return nil, errNoTime.Reason
	}
	began := time.Now()
	defer func() { c.spent += time.Since(began) }()
	trial := gotest.Trial{Length: subject.Benchtime{Count: 1}, Args: twice}
	if b.Package.MayBeCutShort() {
		trial.Timeout = slowSetUp
	}
	second, err := b.Try(ctx, trial)
	if dropped, isDropped := errors.AsType[*subject.Dropped](err); isDropped && dropped.Status != records.Hung {
		return nil, "one iteration by itself does not run well"
	}
	if err != nil || time.Since(began) > slowSetUp || second.Timed() > slowOperation {
		return nil, "an operation or its set-up is too slow for that"
	}
	s := suspect{b, ctx, second}
	for _, find := range []func() (records.Mistake, string){s.ignoresN, s.growsWithN, s.firstIteration, s.noWork} {
		if kind, text := find(); kind != "" {
			return []records.Warning{warning(b, kind, text)}, ""
		}
	}
	return nil, ""
}

// twice runs a benchmark again in its process. What is built once is then there, and its input is fresh.
var twice = []string{"-test.count=2"}

// A suspect is a benchmark that is being searched.
type suspect struct {
	*gotest.Benchmark
	ctx context.Context
	// second is its result for one iteration, when it has run before.
	second gotest.Tried
}

// run returns the zero value if the benchmark fails, which is evidence of no mistake.
func (s suspect) run(iterations int) gotest.Tried {
	tried, _ := s.Try(s.ctx, gotest.Trial{Length: subject.Benchtime{Count: iterations}})
	return tried
}

// ignoresN raises b.N for as long as the time of the whole loop stays the same. A set-up that is timed looks like that at first.
func (s suspect) ignoresN() (records.Mistake, string) {
	// The steps grow from firstFactor to mostFactor, which bounds the run that shows a difference.
	const firstFactor, mostFactor, noise = 4, 32, 2.5
	// A benchmark with units of its own may be there for those alone.
	hasOwnUnits := slices.ContainsFunc(s.Units(), func(unit string) bool {
		return !slices.Contains([]string{records.UnitTime, records.UnitRate, records.UnitBytes, records.UnitAllocs}, unit)
	})
	if hasOwnUnits || s.Package.Tree.Flags.FullLength().Count > 0 {
		return "", ""
	}
	last, level := s.Discovered(), time.Duration(noise*float64(max(s.second.Timed(), time.Millisecond)))
	for factor := firstFactor; last.Iterations < gotest.MostIterations && last.Timed() <= level; factor = min(2*factor, mostFactor) {
		last = s.run(int(min(float64(last.Iterations)*float64(factor), gotest.MostIterations)))
		if last.Iterations == 0 {
			return "", ""
		}
	}
	// No loop takes a billion steps in less.
	const fastestLoop = 150 * time.Millisecond
	switch {
	case last.Timed() > level:
		return "", ""
	case last.Elapsed > fastestLoop+mostFactor*s.second.Elapsed:
		return records.Timer, fmt.Sprintf("its timer ran for %s of the %s that a billion iterations took. %s", seconds(last.Timed()), seconds(last.Elapsed), mendTimer)
	}
	return records.DependsOnN, fmt.Sprintf("its time ignores b.N: one iteration takes %s, and a billion take %s. Loop over the work with b.Loop, or pass --benchtime 1x.",
		seconds(s.second.Timed()), seconds(last.Timed()))
}

// growsWithN doubles b.N for as long as the time of an operation about doubles too. Costs often level off, so
// it goes on until a run is nearly as long as that of go test.
func (s suspect) growsWithN() (records.Mistake, string) {
	// A tree that grows, or a cache that overflows, does not slow down by leastGrowth over so many doublings. One
	// doubling may show only leastStep, by noise or by a cost that is fixed.
	const doublings, leastGrowth, leastStep = 3, 4, 1.25
	brief, full := s.Discovered(), s.Package.Tree.Flags.FullLength().Duration
	if full == 0 || brief.Iterations == gotest.MostIterations {
		return "", ""
	}
	runs := []gotest.Tried{s.run(max(brief.Iterations>>doublings, 1))}
	if runs[0].Nanoseconds() == 0 || brief.Iterations>>doublings > 0 && brief.Nanoseconds() < leastStep*runs[0].Nanoseconds() {
		return "", ""
	}
	last := runs[0]
	for len(runs) <= doublings || last.Timed() < full/2 {
		last = s.run(2 * last.Iterations)
		if last.Nanoseconds() < leastStep*runs[max(len(runs)-2, 0)].Nanoseconds() {
			return "", ""
		}
		runs = append(runs, last)
	}
	first := runs[len(runs)-1-doublings]
	// A load that rises meanwhile looks the same, so the fewer iterations get further tries.
	const tries = 3
	for try := 0; try < tries && last.Nanoseconds() >= leastGrowth*first.Nanoseconds(); try++ {
		first = s.run(runs[len(runs)-1-doublings].Iterations)
	}
	if first.Iterations == 0 || last.Nanoseconds() < leastGrowth*first.Nanoseconds() {
		return "", ""
	}
	return records.DependsOnN, fmt.Sprintf("an operation takes %s if b.N is %d, and %s if it is %d, so its time means nothing. Give the input a size of its own, and reset what the loop adds to.",
		human.Duration(first.Nanoseconds()/1e9), first.Iterations, human.Duration(last.Nanoseconds()/1e9), last.Iterations)
}

func seconds(d time.Duration) string { return human.Duration(d.Seconds()) }

// firstIteration looks for work that later iterations skip. A slow first one may also be a set-up or a cache that is
// filled, so the counts must show the same code running less, or failing.
func (s suspect) firstIteration() (records.Mistake, string) {
	// Cold caches alone can make a first iteration take shortest.
	const factor, shortest = 4, 10 * time.Microsecond
	first, later := s.second.Nanoseconds(), s.Discovered().Nanoseconds()
	if first < max(factor*later, float64(shortest)) {
		return "", ""
	}
	p, n := &prober{Package: s.Package}, iterationsOf(s.Benchmark, partBeside)
	short, hasShort := s.count(p, n, nil)
	long, hasLong := s.count(p, 2*n, nil)
	once, hasOnce := s.count(p, 1, twice)
	steady := perOperation(short.profile, long.profile, n)
	if !hasShort || !hasLong || !hasOnce || once.statements() < factor*steady.statements() {
		return "", ""
	}
	lost, failing := lostWork(once, steady)
	// No machine runs more statements in a nanosecond.
	const fastest = 20
	if failing == "" && (lost < (factor-1)*steady.statements() || lost < float64(shortest)/fastest) {
		return "", ""
	}
	return records.FirstIteration, fmt.Sprintf("its first iteration takes %s, and later ones %s%s. Give each a fresh input, such as a new reader or a copy to sort.",
		human.Duration(first/1e9), human.Duration(later/1e9), failing)
}

// count returns the benchmark's last call in a run by itself, and false if there is none.
func (s suspect) count(p *prober, iterations int, args []string) (call, bool) {
	ended, err := p.run(s.ctx, build.Counting, nil, func(probed gotest.Probed) error {
		_, err := s.Try(s.ctx, gotest.Trial{Length: subject.Benchtime{Count: iterations}, Probed: probed, Args: args})
		return err
	})
	last, hasEnded := ended.of(s.Benchmark)
	return last, hasEnded && err == nil
}

// lostWork counts the statements by which a call for one iteration exceeds a later operation, in the code that both run.
// If its set-up may be timed, that is only in the functions that both enter as often. failing has words for a
// failure that only later operations meet.
func lostWork(once call, steady profile) (lost float64, failing string) {
	// always allows for a set-up that varies.
	const always = 0.9
	source := sources{}
	later := source.ratesIn(steady, isAny)
	first := source.ratesIn(once.profile, func(f build.CountedFile) bool { return later[f] != nil })
	for file, statements := range later {
		for s, rate := range statements {
			if rate < always {
				continue
			}
			if s.failure != noFailure && first[file][s] == 0 {
				failing = ", since they fail at once"
			}
			if once.isSetUpUntimed || first[file][s.entry] < statements[s.entry]+always {
				lost += max(first[file][s]-rate, 0)
			}
		}
	}
	return lost, failing
}

// noWork sets the benchmark's best time against that of an empty loop.
func (s suspect) noWork() (records.Mistake, string) {
	// An operation that takes a cycle of its own is beyond margin. A brief run may be slower by noise: a busy
	// neighbour on the core halves the speed of such a loop, so it takes many tries to meet a quiet moment.
	const margin, noise, tries = 1.3, 3, 60
	best := s.Discovered().Nanoseconds()
	if best == 0 || best > noise*margin*emptyLoop() {
		return "", ""
	}
	for try := 0; try < tries && best > margin*emptyLoop(); try++ {
		if tried := s.run(s.Discovered().Iterations/tries + 1); tried.Iterations > 0 {
			best = min(best, tried.Nanoseconds())
		}
	}
	if best > margin*emptyLoop() {
		return "", ""
	}
	return records.NoWork, fmt.Sprintf("an operation takes %.2f ns, and an empty loop %.2f ns, so the compiler has removed the work, or it is too small to time. Loop with b.Loop or keep the result in a variable of the package, and give an operation more to do.",
		best, emptyLoop())
}

// emptyLoop is the nanoseconds of an iteration that does nothing. It is the best of many brief tries, since load can only add to it.
var emptyLoop = sync.OnceValue(func() float64 {
	iterations, best := 200_000, math.Inf(1)
	for range 100 {
		began := time.Now()
		loop(iterations)
		best = min(best, float64(time.Since(began))/float64(iterations))
	}
	return best
})

//go:noinline
func loop(iterations int) {
	for range iterations {
	}
}
