package gotest

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
)

// Method is a flag's value: which shortcuts may be tried.
type Method string

// The methods.
const (
	Auto Method = "auto"
	// InTurns never pairs more tightly, as on a system that cannot.
	InTurns Method = "turns"
	Plain   Method = "plain"
)

// Set parses a flag's value.
func (m *Method) Set(text string) error {
	if !slices.Contains([]Method{Auto, InTurns, Plain}, Method(text)) {
		return errors.New("want auto, turns or plain")
	}
	*m = Method(text)
	return nil
}

func (m Method) String() string { return string(m) }

// Type names the value in a flag's usage.
func (Method) Type() string { return "method" }

// Match is benchmarks that are compared with each other, and so are measured in one way.
type Match struct {
	Benchmarks []*Benchmark
	// Methods says how, for each of them. It is kept up to date.
	Methods []*results.Method
	// ProfiledRuns, if above 1, is how many runs make a profile.
	ProfiledRuns int

	method Method
	// usual is how long a short sample should take.
	usual time.Duration
	// These are the shortcuts that were given up. Each reason is "" until then.
	limit               limit
	whyFull, whyInOrder string
	way                 way
	witness             *witness
	accepted            bool

	// mu guards the reasons while samples overlap.
	mu sync.Mutex
}

// way is how a match takes its samples.
type way struct {
	pairing subject.Pairing
	length  subject.Benchtime
	// turns is how many runs make one sample.
	turns   int
	short   bool
	inOrder bool
}

func (w way) isPlain() bool { return w.inOrder && w.pairing == subject.Turns }

const (
	// shortestSample is about the least that is worth starting a process for.
	shortestSample = 20 * time.Millisecond
	// shortestSliced is the least over which slices of time beat whole turns.
	shortestSliced = 300 * time.Millisecond
	// mostPaired bounds the processes that hold their memory at the same time.
	mostPaired = 16
)

// NewMatch sets benchmarks against each other. A short sample is to take the usual time.
func NewMatch(benchmarks []*Benchmark, method Method, usual time.Duration) *Match {
	m := &Match{Benchmarks: benchmarks, method: method, usual: usual, limit: noLimit}
	for _, b := range benchmarks {
		record := &results.Method{}
		record.Package, record.Benchmark = b.Name()
		b.match, m.Methods = m, append(m.Methods, record)
	}
	switch {
	case method == Plain:
		m.whyInOrder, m.limit = "--method plain asks for it", limit{isolates: true}
	case method == InTurns:
		m.limit = limit{why: "--method turns asks for it", isolates: true}
	case len(benchmarks) > mostPaired:
		m.limit = limit{why: "too many are compared at once"}
	}
	return m
}

// Plan chooses the most precise way that has not been ruled out, by the pilots or since.
// It returns its pairing, how many turns make a sample, and whether samples are short.
func (m *Match) Plan() (pairing subject.Pairing, turns int, short bool) {
	m.heedPilots()
	m.way = m.choose()
	m.describe()
	if m.way.inOrder {
		return subject.Turns, 1, false // whichever benchmark is asked first does any pairing
	}
	return m.way.pairing, m.way.turns, m.way.short
}

func (m *Match) heedPilots() {
	for _, b := range m.Benchmarks {
		if failure := b.pilot.failure; failure != nil {
			m.lower(limit{why: "it did not run well by itself in a short run", isolates: true})
			m.whyFull = cmp.Or(m.whyFull, "a short run "+failure.Error())
		} else {
			m.lower(b.pilot.limit)
		}
	}
	// A second thread costs a few percent while its process is young. That is too little for
	// a witness to see, and cancels out only if every side has one.
	has := func(l limit) bool {
		return slices.ContainsFunc(m.Benchmarks, func(b *Benchmark) bool { return b.pilot.limit == l })
	}
	if has(noLimit) && has(usesMoreCPU) {
		m.whyFull = cmp.Or(m.whyFull, "not every side uses a second CPU")
	}
}

// lower keeps the lower of two limits.
func (m *Match) lower(l limit) {
	isolates := m.limit.isolates || l.isolates
	if l.pairing < m.limit.pairing {
		m.limit = l
	}
	m.limit.isolates = isolates
}

func (m *Match) choose() way {
	const usualTurns = 3
	flags := m.Benchmarks[0].Package.tree.Flags
	if m.whyInOrder != "" {
		w := way{length: flags.FullLength(), turns: 1, inOrder: true}
		if !m.anyDropped() && canLockstep([]*Match{m}) {
			w.pairing = m.limit.pairing
		}
		return w
	}
	length := max(m.usual, shortestSample)
	if m.limit.pairing != subject.SharedCPU {
		// Much of the noise between turns sticks to a process, so many brief ones are best.
		length = max(m.usual/(usualTurns+1), shortestSample)
	}
	length = max(length, m.shortestFair())
	if length > flags.FullLength().Duration/2 && flags.Benchtime == (subject.Benchtime{}) {
		m.whyFull = cmp.Or(m.whyFull, "a fair sample of it is not much shorter")
	}
	if m.whyFull != "" || flags.Benchtime != (subject.Benchtime{}) {
		return m.fullLength()
	}
	w := way{length: subject.Benchtime{Duration: length}, turns: 1, short: true}
	if m.limit.pairing == subject.SharedCPU {
		w.pairing = subject.SharedCPU
	} else {
		w.turns = min(max(int(m.usual/length), 1), usualTurns)
	}
	return w
}

// fullLength returns the way of running each benchmark by itself for as long as go test would.
func (m *Match) fullLength() way {
	w := way{pairing: m.limit.pairing, length: m.Benchmarks[0].Package.tree.Flags.FullLength(), turns: 1}
	if w.pairing == subject.Slices && max(w.length.Duration, m.Benchmarks[0].pace.timed) < shortestSliced {
		w.pairing = subject.Turns
	}
	return w
}

// shortestFair returns the length of a sample that holds several iterations, and in which
// neither the timed nor the untimed set-up counts for much.
func (m *Match) shortestFair() (length time.Duration) {
	const iterations, fixedShare = 4, 0.02
	for _, b := range m.Benchmarks {
		each := time.Duration(b.pilot.sample.Nanoseconds())
		// A benchmark that does not reset its timer has its set-up in its first iteration.
		fixed := b.discovered.Timed() - 2*each*time.Duration(b.discovered.Iterations)
		length = max(length, iterations*each, time.Duration(float64(fixed)/fixedShare), min(b.pace.elapsed-2*b.pace.timed, m.usual))
	}
	return length
}

// restartAfter gives up a shortcut if a run went wrong under it, and then returns
// [subject.ErrRestart]. Any other error is returned as it is.
func (m *Match) restartAfter(err error, pairing subject.Pairing) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	l, isLimit := errors.AsType[limit](err)
	dropped, isDropped := errors.AsType[*subject.Dropped](err)
	switch {
	case isLimit:
		m.lower(l)
	case !isDropped:
		return err
	case pairing != subject.Turns:
		m.lower(limit{why: "beside its rival it " + dropped.Error(), isolates: true})
	case m.way.short:
		m.whyFull = "a short run " + dropped.Error()
	default:
		m.whyInOrder = "by itself it " + dropped.Error()
	}
	return subject.ErrRestart
}

// describe brings Methods up to date.
func (m *Match) describe() {
	how := map[subject.Pairing]string{subject.Turns: "in turns", subject.Slices: "in slices of time", subject.SharedCPU: "on a shared CPU"}[m.way.pairing]
	reasons := []string{m.whyFull, m.limit.why}
	switch {
	case m.way.isPlain():
		how, reasons = "plain runs of the package", []string{m.whyInOrder}
	case m.way.inOrder:
		how, reasons = "runs of the package "+how, []string{m.whyInOrder, m.limit.why}
	case m.way.short:
		how = "short samples " + how
	default:
		how = "full-length samples " + how
	}
	if !m.accepted && !m.way.isPlain() {
		reasons = append(reasons, "not yet checked against go test")
	}
	for _, record := range m.Methods {
		record.How, record.Why = how, strings.Join(slices.DeleteFunc(slices.Clone(reasons), func(why string) bool { return why == "" }), "; ")
	}
}
