package table

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/engine/stats"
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
