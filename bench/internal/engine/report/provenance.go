package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/human"
)

// methods says how benchmarks were measured. Each method is given
// once with its benchmarks. The commonest comes last, and has all the others.
func methods(all []*records.Method) (lines []string) {
	var order []string
	names := map[string][]string{}
	for _, m := range all {
		if m.How == "" {
			continue // the run ended before this one began
		}
		method := m.How
		if m.Why != "" {
			method += " (" + m.Why + ")"
		}
		if names[method] == nil {
			order = append(order, method)
		}
		names[method] = append(names[method], strings.TrimPrefix(m.Benchmark, "Benchmark"))
	}
	slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(len(names[a]), len(names[b])) })
	for i, method := range order {
		const listed = 5
		which := strings.Join(names[method], ", ")
		if count := len(names[method]); count > listed && len(order) == 1 {
			which = fmt.Sprint("all ", count)
		} else if count > listed && i == len(order)-1 {
			which = fmt.Sprint("the other ", count)
		}
		lines = append(lines, method+": "+which)
	}
	return lines
}

// methods lists those of all the new sides, each once.
func (d Diff) methods() (all []*records.Method) {
	seen := map[records.Name]bool{}
	for _, column := range d.Columns[1:] {
		for _, m := range column.Run.Methods {
			if !seen[m.Name] {
				seen[m.Name], all = true, append(all, m)
			}
		}
	}
	return all
}

// provenance lists what is known of where the figures come from, as names and values.
func provenance(file *records.File) [][2]string {
	run := file.Run
	facts := [][2]string{{"Machine", MachineName(run.Machine)}, {"Commit", run.Machine.Commit}}
	if run.Command == "" {
		facts = append(facts, [2]string{"File", file.Name})
	} else {
		length := ", with a benchtime of " + run.Benchtime
		if run.Benchtime == "" {
			length = " of counts"
		}
		facts = append(facts, [][2]string{
			{"Started", run.Started.Format("2006-01-02 15:04 MST")},
			{"Samples", "up to " + human.Plural(run.Rounds, "round") + length},
			{"Command", run.Command},
		}...)
	}
	return slices.DeleteFunc(facts, func(fact [2]string) bool { return fact[1] == "" })
}

// MachineName describes in a phrase what is known of a machine.
func MachineName(m records.Machine) string {
	parts := []string{m.CPU, "", strings.Trim(m.OS+"/"+m.Arch, "/"), m.Go}
	if m.CPUs > 0 {
		parts[1] = human.Plural(m.CPUs, "CPU")
	}
	return strings.Join(nonEmpty(parts...), ", ")
}
