package records

import (
	"fmt"
	"slices"
	"time"
)

// Format is the version of RunFile. Adding a field does not change it.
const Format = 1

// Run is what is known of a run besides its samples. For a file that came without a
// RunFile, that is only what its configuration lines say of the machine.
type Run struct {
	Format    int       `json:"format"`
	ID        string    `json:"id"`
	Command   string    `json:"command"`
	Started   time.Time `json:"started"`
	Machine   Machine   `json:"machine"`
	Rounds    int       `json:"rounds"`
	Benchtime string    `json:"benchtime"`
	// Complete is false if the run was stopped.
	Complete bool              `json:"complete"`
	Ideas    map[string]string `json:"ideas"`
	Outcomes []Outcome         `json:"outcomes,omitempty"`
	Controls []*Control        `json:"controls,omitempty"`
	// Col is the key of the names that the run ranked by, if that is not the usual one.
	Col string `json:"col,omitempty"`
	// Variant is the --new and the --with of a comparison's column, as they were typed, and
	// Settings is just the latter.
	Variant  string `json:"variant,omitempty"`
	Settings string `json:"settings,omitempty"`
	// Unmatched names the benchmarks that the other side of a comparison does not have.
	Unmatched []Name `json:"unmatched,omitempty"`
	// Changed names those that it has in another form, unless --tests chose one form.
	Changed []Changed `json:"changed,omitempty"`
	// Choice and Shard say which benchmarks of a comparison were sampled.
	Choice
	Shard Shard `json:"shard,omitzero"`
	// OutOfTime names the benchmarks that a budget left unjudged. Such a run is not complete.
	OutOfTime []Name `json:"out_of_time,omitempty"`
	// Notes say what a reader should know about how the benchmarks were run.
	Notes []string `json:"notes,omitempty"`
	// Methods say how each of a user's benchmarks was measured.
	Methods []*Method `json:"methods,omitempty"`
	Counts
	// StartUps has an entry for each package whose start-up moved. GatesStartUp is true if all that may differ have samples.
	StartUps     []Blame `json:"start_ups,omitempty"`
	GatesStartUp bool    `json:"gates_start_up,omitempty"`
	// Source is set in the one column whose code a comparison's folder stands for.
	Source *Source `json:"source,omitempty"`
}

// A Blame names the package that most of a start-up's change is in, with its seconds on each side.
type Blame struct {
	Package string  `json:"package"`
	Blamed  string  `json:"blamed"`
	Old     float64 `json:"old"`
	New     float64 `json:"new"`
}

// Method is how a benchmark was measured.
type Method struct {
	Name
	How string `json:"method"`
	// Why is empty for the most precise method, and otherwise says what ruled that out.
	Why string `json:"why,omitempty"`
}

// Name identifies a benchmark.
type Name struct {
	Package   string `json:"package"`
	Benchmark string `json:"benchmark"`
}

// Machine is where, and from what, a run was made.
type Machine struct {
	CPU    string `json:"cpu"`
	CPUs   int    `json:"cores"`
	OS     string `json:"os"`
	Arch   string `json:"arch"`
	Go     string `json:"go"`
	Commit string `json:"commit,omitempty"`
}

// Status is why a benchmark has no samples, or too few.
type Status string

// The statuses. All but Skipped are failures.
const (
	Skipped Status = "skipped"
	Wrong   Status = "wrong answer"
	Crashed Status = "crashed"
	Hung    Status = "hung"
	Failed  Status = "failed" // by its own word, as through b.Fatal
)

// Outcome is what became of a benchmark that was not measured to the end.
type Outcome struct {
	Package   string `json:"package"`
	Benchmark string `json:"benchmark"`
	Status    Status `json:"status"`
	Reason    string `json:"reason"`
	// IsReached is true if the old side of a comparison has the benchmark, and the change can reach it.
	IsReached bool `json:"reached,omitempty"`
	// Variant is set only in a table of several columns.
	Variant string `json:"variant,omitempty"`
}

// Name returns that of its benchmark.
func (o Outcome) Name() Name { return Name{o.Package, o.Benchmark} }

func (o Outcome) String() string { return fmt.Sprintf("%s: %s: %s", o.Benchmark, o.Status, o.Reason) }

// Control is a benchmark measured twice in each round, as if it were two.
type Control struct {
	Benchmark string    `json:"benchmark"`
	First     []float64 `json:"first_ns"`
	Second    []float64 `json:"second_ns"`
}

// Failures returns the outcomes that are not skips.
func (r *Run) Failures() []Outcome {
	return slices.DeleteFunc(slices.Clone(r.Outcomes), func(o Outcome) bool { return o.Status == Skipped })
}
