package stress

import (
	"fmt"
	"io"
	"strings"

	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/textio"
)

// Write prints the result for a person.
func (r Result) Write(w io.Writer) {
	f := r.Failure
	if f == nil {
		fmt.Fprintf(w, "passed %d cases; the slowest took %s, with a peak memory of %s\n", r.Cases, human.Duration(r.Slowest.Elapsed.Seconds()), peak(r.Largest.Result))
		fmt.Fprintf(w, "slowest: %s\n", r.Slowest.title())
		return
	}
	const shownLines = 20
	fmt.Fprintf(w, "%s, after %d cases passed\n", f.Kind, r.Cases)
	// The input is whole, however long, since it is what reproduces the failure.
	fmt.Fprintf(w, "input:\n%s", f.Input)
	fmt.Fprintf(w, "expected:\n%s", excerpt(f.Expected, shownLines))
	fmt.Fprintf(w, "actual:\n%s", excerpt(f.Actual, shownLines))
	if f.Errors != "" {
		fmt.Fprintf(w, "standard error:\n%s", excerpt(f.Errors, shownLines))
	}
	fmt.Fprint(w, "reason: ", excerpt(f.Reason, 1))
	if r.CutShort {
		fmt.Fprintln(w, "Shrinking was cut short, so a smaller input may fail too.")
	}
}

// Warnings says where a program that passed went beyond the usual limits of a judge.
func (r Result) Warnings() (warnings []string) {
	if r.Slowest.Elapsed > usualTime {
		warnings = append(warnings, fmt.Sprintf("warning: it took %s, and a judge usually allows 1 s, on %s", human.Duration(r.Slowest.Elapsed.Seconds()), r.Slowest.title()))
	}
	if r.Largest.PeakBytes > usualMemory && !r.Largest.PeakIsBound {
		warnings = append(warnings, fmt.Sprintf("warning: it held %s of memory, and a judge usually allows 256 MiB, on %s", peak(r.Largest.Result), r.Largest.title()))
	}
	return warnings
}

func (c Cost) title() string {
	return fmt.Sprintf("case %d, %s", c.Number, textio.Quote(strings.ReplaceAll(strings.TrimSpace(c.Input), "\n", " ")))
}

func peak(run proc.Result) string {
	switch {
	case run.PeakBytes == 0:
		return "unknown size"
	case run.PeakIsBound:
		return "at most " + human.Size(float64(run.PeakBytes))
	}
	return human.Size(float64(run.PeakBytes))
}

func excerpt(text string, lines int) string {
	const longestLine = 400
	text = strings.TrimSpace(text)
	if text == "" {
		return "(nothing)\n"
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		lines--
		if lines < 0 {
			return out.String() + "…\n"
		}
		line = strings.TrimRight(line, "\r\n")
		if len(line) > longestLine {
			line = strings.ToValidUTF8(line[:longestLine], "") + "…"
		}
		fmt.Fprintln(&out, textio.Printable(line))
	}
	return out.String()
}
