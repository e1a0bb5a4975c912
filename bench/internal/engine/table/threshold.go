package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/textio"
)

// Threshold is a flag's value: a fraction, written as a percentage.
type Threshold struct {
	Fraction float64
	IsSet    bool
}

// Set parses "5%". A bare 0.05 might mean that or a hundredth of it, and is refused.
func (t *Threshold) Set(text string) error {
	number, hasSign := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || math.IsNaN(percent) || math.IsInf(percent, 0) || percent < 0 || !hasSign && percent > 0 && percent < 1 {
		return errors.New("want a percentage such as 5%")
	}
	*t = Threshold{percent / 100, true}
	return nil
}

func (t Threshold) String() string {
	if !t.IsSet {
		return ""
	}
	return fmt.Sprintf("%.6g%%", 100*t.Fraction)
}

// Type names the value in a flag's usage.
func (Threshold) Type() string { return "percent" }

// OrDefault returns the fraction within which a change counts as none.
func (t Threshold) OrDefault() float64 {
	if t.IsSet {
		return t.Fraction
	}
	return stats.DefaultThreshold
}

// Thresholds is a flag's value such as 5%,allocs/op=0%: a threshold for some units, and one for
// all the others. Either may be missing.
type Thresholds struct {
	general Threshold
	byUnit  map[string]Threshold
}

// Set parses a flag's value, and adds it to any earlier ones.
func (t *Thresholds) Set(text string) error {
	seen := map[string]bool{}
	for part := range strings.SplitSeq(text, ",") {
		at := strings.LastIndex(part, "=")
		_, unit := benchunit.Tidy(1, strings.TrimSpace(part[:max(at, 0)]))
		var threshold Threshold
		switch err := threshold.Set(strings.TrimSpace(part[at+1:])); {
		case err != nil, at >= 0 && unit == "":
			return errors.New("want a percentage such as 5%, or a list such as 5%,allocs/op=0%")
		case seen[unit]:
			return fmt.Errorf("it has two thresholds for %s", cmp.Or(unit, "all units; write a fraction with a point, as in 2.5%"))
		case unit == "":
			t.general = threshold
		case t.byUnit == nil:
			t.byUnit = map[string]Threshold{unit: threshold}
		default:
			t.byUnit[unit] = threshold
		}
		seen[unit] = true
	}
	return nil
}

func (t Thresholds) String() string {
	var parts []string
	if t.general.IsSet {
		parts = append(parts, t.general.String())
	}
	for _, unit := range t.units() {
		parts = append(parts, fmt.Sprint(t.byUnit[unit], " in ", unit))
	}
	return strings.Join(parts, ", or ")
}

// Type names the value in a flag's usage.
func (Thresholds) Type() string { return "percent" }

// IsSet reports whether there is a threshold for any unit.
func (t Thresholds) IsSet() bool { return t.general.IsSet || len(t.byUnit) > 0 }

// For returns the threshold of a unit, which may not be set.
func (t Thresholds) For(unit string) Threshold { return cmp.Or(t.byUnit[unit], t.general) }

// Names reports whether a unit has a threshold of its own.
func (t Thresholds) Names(unit string) bool { return t.byUnit[unit].IsSet }

func (t Thresholds) units() []string { return slices.Sorted(maps.Keys(t.byUnit)) }

// Check fails if a unit that has a threshold of its own is not among those compared, or
// cannot be gated. It may also be one that an unchanged benchmark would report. If there is neither
// kind of benchmark, nothing is known of the units.
func (t Thresholds) Check(compared []string, metadata benchfmt.UnitMetadataMap, unchanged []records.Function) error {
	var unsampled []string
	for _, f := range unchanged {
		unsampled = append(append(unsampled, records.UnitTime, records.UnitBytes, records.UnitAllocs, records.UnitStatements, records.UnitPeakBytes), f.Units...)
	}
	known := slices.Compact(slices.Sorted(slices.Values(slices.Concat(compared, unsampled))))
	for _, unit := range t.units() {
		switch {
		case len(known) == 0, !slices.Contains(compared, unit) && (slices.Contains(known, unit) || slices.Contains(known, records.AnyUnit)):
		case !slices.Contains(compared, unit):
			return fmt.Errorf("--fail-above names the unit %s, which no benchmark has on both sides; they have %s", textio.Quote(unit), strings.Join(known, ", "))
		case direction(unit, metadata) == 0:
			return fmt.Errorf("--fail-above names the unit %s, but not which way is worse; have the benchmark print \"Unit %s better=lower\" or \"better=higher\"", textio.Quote(unit), unit)
		}
	}
	return nil
}
