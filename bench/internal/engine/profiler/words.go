package profiler

import (
	"fmt"
	"strings"

	"example.com/gridlab/bench/internal/sys/human"
)

// Title names the benchmark, and any variant.
func (d Difference) Title() string {
	return strings.TrimSuffix(d.Benchmark+" with "+d.Variant, " with ")
}

// Amount writes a cost.
func (d Difference) Amount(cost float64) string { return NewFiles("", d.Kind).amount(cost) }

func (d Difference) figures(c Cost) []string {
	return []string{d.Amount(c.Old), d.Amount(c.New), signed(c.change(), d.Amount), fmt.Sprintf("[%s, %s]", signed(c.Low, d.Amount), signed(c.High, d.Amount))}
}

// Table has the decisions, and then each function with its lines, under a header.
func (d Difference) Table() [][]string {
	table := [][]string{{"where", "old", "new", "change per op", "95%", "what"}}
	add := func(where string, c Cost, what string) {
		table = append(table, append(append([]string{where}, d.figures(c)...), what))
	}
	for _, one := range d.Decisions {
		add(one.String(), one.Cost, one.words())
	}
	for _, c := range d.Functions {
		add(c.Function, c.Cost, "")
		for _, line := range c.Lines {
			add("└ "+line.String(), line.Cost, strings.TrimSuffix(brief(line.Source)+" → "+line.Callee, " → "))
		}
	}
	return table
}

// Summary says how much of the change the table places.
func (d Difference) Summary() string {
	if d.MayWait {
		return d.placed() + "; CPU time does not account for the change, and --profile wait may"
	}
	return d.placed()
}

func (d Difference) placed() string {
	total := d.figures(d.Total)
	whole := fmt.Sprintf("the operation went from %s to %s %s over %d rounds", total[0], total[1], total[3], d.Rounds)
	if len(d.Functions) == 0 {
		return "nothing could be placed: " + whole + ", and no function changed beyond noise"
	}
	if d.Accounted != nil {
		whole += fmt.Sprintf(", and these functions account for %.0f%% of that", 100**d.Accounted)
	}
	return whole + "; * marks a line that the change touched"
}

func (s Spot) String() string {
	text := s.Position
	if s.IsOld {
		text = "old " + text
	}
	if s.IsTouched {
		text += "*"
	}
	return text
}

func (d Decision) words() string {
	subject := brief(d.Subject)
	text := map[DecisionKind]string{
		NotInlined: subject + " is no longer inlined", Inlined: subject + " is now inlined",
		Escapes: subject + " now escapes to the heap", StaysOnStack: subject + " no longer escapes to the heap",
		Checked: "a new bounds check in " + brief(d.Source), Unchecked: "a bounds check is gone from " + brief(d.Source),
	}[d.Kind]
	switch {
	case d.Cause == nil, d.Why == "" && *d.Cause == d.Spot:
		return text
	case d.Why != "":
		return fmt.Sprintf("%s; %s: %s", text, d.Cause, d.Why)
	case d.Kind == StaysOnStack:
		return fmt.Sprintf("%s; it did because of %s at %s: %s", text, d.Cause.Function, d.Cause, brief(d.Cause.Source))
	}
	return fmt.Sprintf("%s, because of %s at %s: %s", text, d.Cause.Function, d.Cause, brief(d.Cause.Source))
}

// brief keeps a long line of source from taking the table.
func brief(source string) string {
	const longest = 80
	return human.Abridged(strings.Join(strings.Fields(source), " "), longest)
}
