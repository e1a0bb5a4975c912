package shortcut

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule/agreement"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// Match is benchmarks that are compared with each other, and so are measured in one way.
type Match struct {
	Members []*Member
	// Samples is for [Suite.Review]: for each member, one from each round.
	Samples [][]records.Sample
	// Fresh is true if those were taken to confirm a suspect.
	Fresh bool

	suite *Suite
	// These are the shortcuts that were given up. Each reason is "" until then.
	limit               gotest.Limit
	whyFull, whyInOrder string
	way                 way
	claim               agreement.Claim
	witness             *gotest.Round
	// accepted is true once a review has found the samples to agree with go test, and trusted if they need none.
	accepted, trusted bool

	// mu guards the reasons while samples overlap.
	mu sync.Mutex
}

// way is how a match takes its samples.
type way struct {
	pairing subject.Pairing
	// length is zero unless samples are short.
	length subject.Benchtime
	// turns is how many runs make one sample.
	turns   int
	short   bool
	inOrder bool
}

func (w way) isPlain() bool { return w.inOrder && w.pairing == subject.Turns }

// shortestSliced is the least over which slices of time beat whole turns.
const shortestSliced = 300 * time.Millisecond

// Add sets benchmarks against each other.
func (s *Suite) Add(benchmarks ...*gotest.Benchmark) *Match {
	m, method := &Match{suite: s, limit: gotest.NoLimit}, s.method
	for _, b := range benchmarks {
		s.members[b] = &Member{Benchmark: b, Method: records.Method{Name: b.Row}, match: m}
		m.Members = append(m.Members, s.members[b])
	}
	switch {
	case method == Plain:
		m.whyInOrder, m.limit = "--method plain asks for it", gotest.Limit{Isolates: true}
	case method == InTurns:
		m.limit = gotest.Limit{Why: "--method turns asks for it", Isolates: true}
	case len(benchmarks) > subject.MostAtOnce:
		m.limit = gotest.Limit{Why: "too many are compared at once"}
	}
	return m
}

// Inherit starts without the shortcuts that an earlier match of the same benchmark gave up. If it is
// to trust the others, it takes no pilot and no witness: that is for samples that give no verdict.
func (m *Match) Inherit(earlier *Match, trust bool) {
	m.lower(earlier.limit)
	m.whyFull, m.whyInOrder = earlier.whyFull, earlier.whyInOrder
	if m.accepted, m.trusted = trust, trust; trust {
		slowest := slices.MaxFunc(earlier.Members, func(a, b *Member) int { return cmp.Compare(a.pilot.Iteration, b.pilot.Iteration) })
		for _, b := range m.Members {
			b.pilot = slowest.pilot
		}
	}
}

// IsInOrder reports whether its samples need the benchmarks before it.
func (m *Match) IsInOrder() bool { return m.whyInOrder != "" }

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

// AllowsNeighbours reports whether other matches may use the other CPUs during its samples. A witness
// has no neighbours, so it shows any harm that they do, and a match that it turns down has no more.
func (m *Match) AllowsNeighbours() bool {
	writes := slices.ContainsFunc(m.Members, func(b *Member) bool { return b.pilot.WritesInTree })
	return m.way.pairing == subject.SharedCPU && !writes && !m.needsNoWitness()
}

func (m *Match) heedPilots() {
	for _, b := range m.Members {
		if failure := b.pilot.Failure; failure != nil {
			m.lower(gotest.Limit{Why: "it did not run well by itself in a short run", Isolates: true})
			m.whyFull = cmp.Or(m.whyFull, "a short run "+failure.Error())
		} else {
			m.lower(b.pilot.Limit)
		}
	}
	// A second thread costs a few percent while its process is young. That is too little for
	// a witness to see, and cancels out only if every side has one.
	has := func(l gotest.Limit) bool {
		return slices.ContainsFunc(m.Members, func(b *Member) bool { return b.pilot.Limit == l })
	}
	if has(gotest.NoLimit) && has(gotest.UsesMoreCPU) {
		m.whyFull = cmp.Or(m.whyFull, "not every side uses a second CPU")
	}
}

// lower keeps the lower of two limits.
func (m *Match) lower(l gotest.Limit) {
	isolates := m.limit.Isolates || l.Isolates
	if l.Pairing < m.limit.Pairing {
		m.limit = l
	}
	m.limit.Isolates = isolates
}

func (m *Match) choose() way {
	const usualTurns = 3
	if m.whyInOrder != "" {
		w := way{turns: 1, inOrder: true}
		if !m.anyDropped() && m.limit.Pairing != subject.Turns && canLockstep([]*Match{m}) {
			w.pairing = m.limit.Pairing
		}
		return w
	}
	usual := m.suite.usual
	length := usual
	if m.limit.Pairing != subject.SharedCPU {
		// Much of the noise between turns sticks to a process, so many brief ones are best.
		length = usual / (usualTurns + 1)
	}
	length = max(length, gotest.ShortestSample, m.shortestFair())
	if length > m.Members[0].FullLength().Duration/2 && !m.HasBenchtime() {
		m.whyFull = cmp.Or(m.whyFull, "a fair sample of it is not much shorter")
	}
	if m.whyFull != "" || m.HasBenchtime() {
		return m.atFullLength()
	}
	w := way{length: subject.Benchtime{Duration: length}, turns: 1, short: true}
	if m.limit.Pairing == subject.SharedCPU {
		w.pairing = subject.SharedCPU
	} else {
		w.turns = min(max(int(usual/length), 1), usualTurns)
	}
	return w
}

// HasBenchtime reports whether the user has said how long a sample of any member is.
func (m *Match) HasBenchtime() bool {
	return slices.ContainsFunc(m.Members, func(b *Member) bool { return b.Package.Tree.Flags.Benchtime != subject.Benchtime{} })
}

// atFullLength returns the way of running each benchmark by itself for as long as go test would.
func (m *Match) atFullLength() way {
	w, first := way{pairing: m.limit.Pairing, turns: 1}, m.Members[0]
	if w.pairing == subject.Slices && max(first.FullLength().Duration, first.pilot.Timed) < shortestSliced {
		w.pairing = subject.Turns
	}
	return w
}

// shortestFair returns the length of a sample that holds several iterations, and in which
// neither the timed nor the untimed set-up counts for much.
func (m *Match) shortestFair() (length time.Duration) {
	const iterations, setUpShare = 4, 0.02
	for _, b := range m.Members {
		length = max(length, iterations*b.pilot.Iteration, time.Duration(float64(b.pilot.TimedSetUp)/setUpShare), min(b.pilot.Untimed, m.suite.usual))
	}
	return length
}

// restartAfter gives up a shortcut if a run went wrong under it, and then returns
// [subject.ErrRestart]. Any other error is returned as it is.
func (m *Match) restartAfter(err error, pairing subject.Pairing) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	l, isLimit := errors.AsType[gotest.Limit](err)
	dropped, isDropped := errors.AsType[*subject.Dropped](err)
	switch {
	case isLimit:
		m.lower(l)
	case !isDropped:
		return err
	case pairing != subject.Turns:
		m.lower(gotest.Limit{Why: "beside its rival it " + dropped.Error(), Isolates: true})
	case m.way.short:
		m.whyFull = "a short run " + dropped.Error()
	default:
		m.whyInOrder = "by itself it " + dropped.Error()
	}
	return subject.ErrRestart
}

// describe brings the members' methods up to date.
func (m *Match) describe() {
	how := map[subject.Pairing]string{subject.Turns: "in turns", subject.Slices: "in slices of time", subject.SharedCPU: "on a shared CPU"}[m.way.pairing]
	reasons := []string{m.whyFull, m.limit.Why}
	switch {
	case m.way.isPlain():
		how, reasons = "plain runs of the package", []string{m.whyInOrder}
	case m.way.inOrder:
		how, reasons = "runs of the package "+how, []string{m.whyInOrder, m.limit.Why}
	case m.way.short:
		how = "short samples " + how
	default:
		how = "full-length samples " + how
	}
	if !m.IsChecked() {
		reasons = append(reasons, "not yet checked against go test")
	}
	for _, b := range m.Members {
		b.Method.How, b.Method.Why = how, strings.Join(slices.DeleteFunc(slices.Clone(reasons), func(why string) bool { return why == "" }), "; ")
	}
}

func (m *Match) anyDropped() bool {
	return slices.ContainsFunc(m.Members, func(b *Member) bool { return !b.Runs() })
}
