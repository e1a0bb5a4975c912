package reach

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
)

// A Need says why a benchmark is to run. It is the zero value if the difference cannot affect it.
type Need struct {
	Reason string
	// IsLook is true if there is only a doubt. That gets one round, and more only if it moved.
	IsLook bool
}

func look(doubt string) Need { return Need{doubt, doubt != ""} }

// Or returns the greater of two needs.
func (n Need) Or(other Need) Need {
	if n.Reason == "" || n.IsLook && other.Reason != "" && !other.IsLook {
		return other
	}
	return n
}

// A function is what the source says of a benchmark function, on all sides together.
type function struct {
	name string
	footprint
	// reason says why it is sampled, and doubt why it gets a look, whatever it is seen to run.
	reason, doubt string
	// changed has the changed functions that it names.
	changed []*decl
	// testCode has the tokens of what it uses in the test files, and isEdited is true if any of that changed.
	testCode [][]string
	isEdited bool
}

// A Choice sorts the benchmark functions of a package.
type Choice struct {
	// Functions has those of all sides, and Needs has what each needs by the source alone.
	Functions []string
	Needs     map[string]Need
	// Digest is the same for any two choices that were made on the same code.
	Digest string
	// IsUnanalysed is true if the code of a side does not type-check. It may be in a newer Go than ours.
	IsUnanalysed bool
	// StartMayDiffer is true if the difference may reach what runs before the first benchmark.
	StartMayDiffer bool

	*Analyser
	programs []build.Program
	// sidesWith counts the programs that have each package.
	sidesWith                   map[digest]int
	hasOtherCode, hasOtherTests bool
	// inputs has the changed files that its code may open.
	inputs []string
	// reasonOfAll says why every function is sampled, or is "".
	reasonOfAll string
	// functions is nil until the code has been analysed. atStart has the changed functions that start-up names.
	functions map[string]*function
	atStart   []*decl
	// changed has all those, and those that any benchmark names, by their keys.
	changed map[string]*decl
	// isReshaped has the methods that a side lacks, or has with another signature. Whether a type has one can decide what runs.
	isReshaped map[string]bool
}

// Choose takes a package's program on each side, which is the zero value where a side lacks it,
// and the paths of the files that differ between any of them.
func (a *Analyser) Choose(programs []build.Program, changedFiles []string) *Choice {
	c := &Choice{Needs: map[string]Need{}, Analyser: a, programs: programs, sidesWith: map[digest]int{}}
	for _, program := range programs {
		c.Functions = append(c.Functions, program.Benchmarks...)
		a.findNaming(program.Root, changedFiles)
		c.Digest = fmt.Sprintf("%x", digestOf(c.Digest, a.digestOfProgram(program).String()).String())
		for _, u := range program.Units {
			c.sidesWith[a.digestOfUnit(u)]++
		}
	}
	c.Functions = slices.Compact(slices.Sorted(slices.Values(c.Functions)))
	c.hasOtherCode = differ(programs, a.digestOfProgram)
	c.hasOtherTests = c.hasOtherCode && differ(programs, digestOfTests)
	c.inputs = slices.DeleteFunc(slices.Clone(changedFiles), func(file string) bool { return !c.isInput(file) })
	c.reasonOfAll = c.findReasonOfAll()
	if c.hasOtherCode || len(c.inputs) > 0 || c.reasonOfAll != "" {
		c.analyse()
		c.findNeeds()
		c.StartMayDiffer = c.StartMayDiffer || c.IsUnanalysed || c.reasonOfAll != "" || len(c.atStart)+len(c.inputs) > 0
	}
	return c
}

// analyse reads the code, unless it has done so. What it cannot read may do anything.
func (c *Choice) analyse() {
	if c.functions != nil {
		return
	}
	c.functions, c.changed, c.isReshaped = map[string]*function{}, map[string]*decl{}, map[string]bool{}
	for _, name := range c.Functions {
		c.functions[name] = &function{name: name, reason: c.reasonOfAll}
	}
	var sides []*graph
	for _, program := range c.programs {
		packages, err := c.load(program)
		if err != nil {
			c.giveUp(err)
			return
		}
		if len(packages) > 0 {
			sides = append(sides, newGraph(program, packages))
		}
	}
	if len(sides) > 0 {
		c.followNames(sides)
	}
}

func (c *Choice) giveUp(cause error) {
	c.IsUnanalysed = true
	for _, f := range c.functions {
		f.reason, f.outside, f.isEdited = "its code cannot be analysed: "+cause.Error(), "anything", true
	}
	for _, program := range c.programs {
		c.markAll(program)
	}
}

func (c *Choice) findNeeds() {
	isReordered := slices.ContainsFunc(c.programs, func(p build.Program) bool { return !isInSameOrder(p.Benchmarks, c.programs[0].Benchmarks) })
	// No run can rule out these doubts, since the benchmark that gives rise to one may be on the old side alone.
	sure := c.spread(func(f *function) bool { return isReordered || f.reason != "" || f.doubt != "" })
	possible := c.spread(func(f *function) bool { return len(f.changed) > 0 })
	for name, f := range c.functions {
		f.doubt = cmp.Or(f.doubt, sure[name])
		need := Need{Reason: f.reason}
		if len(f.changed) > 0 {
			need = need.Or(Need{Reason: because("it reaches", f.changed[0].name)})
		}
		if len(c.atStart) > 0 {
			need = need.Or(look(because("start-up depends on", c.atStart[0].name)))
		}
		c.Needs[name] = need.Or(look(cmp.Or(f.doubt, possible[name])))
	}
}

// IsEdited reports whether a function, or anything that it uses in the test files, changed.
func (c *Choice) IsEdited(function string) bool {
	return c.hasOtherTests && c.functions[function].isEdited
}

// TestCode returns the tokens of what a function uses in the test files, and nil if that is not known.
func (c *Choice) TestCode(function string) []string {
	c.analyse()
	return slices.Concat(c.functions[function].testCode...)
}

// Observed returns the packages in which a run should be observed, for [Choice.Narrow].
func (c *Choice) Observed() (packages []string) {
	for _, d := range c.changed {
		packages = append(packages, d.pkg)
	}
	return slices.Compact(slices.Sorted(slices.Values(packages)))
}

// HasSubBenchmarks reports whether a function that has a need may have any.
func (c *Choice) HasSubBenchmarks(function string) bool {
	return c.Needs[function].Reason != "" && c.functions[function].traits&hasSubBenchmarks != 0
}
