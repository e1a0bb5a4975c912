package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/flood"
)

// takes accepts from least to most arguments, and otherwise shows the usage.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("wrong number of arguments; usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// optional returns argument i, or "" if there is none.
func optional(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}

func integer(name, text string, low, high int) (int, error) {
	value, err := strconv.Atoi(text)
	if err != nil || value < low || value > high {
		return 0, fmt.Errorf("%s is %s; it must be a whole number from %d to %d", name, textio.Quote(text), low, high)
	}
	return value, nil
}

// checkEnding fails if an output is named, and has none of these endings.
func checkEnding(output string, endings ...string) error {
	if output != "" && !slices.Contains(endings, strings.ToLower(filepath.Ext(output))) {
		return fmt.Errorf("cannot write %s: the name must end in %s", output, strings.Join(endings, " or "))
	}
	return nil
}

// checkSpares fails if writing one file would replace another that is read.
func checkSpares(input, output string) error {
	read, errRead := os.Stat(input)
	written, errWritten := os.Stat(output)
	if errRead == nil && errWritten == nil && read.Mode().IsRegular() && os.SameFile(read, written) {
		return fmt.Errorf("cannot write %s: it is the input", output)
	}
	return nil
}

// decimal is a whole number's flag, without pflag's reading of 010 as octal.
type decimal struct{ pflag.Value }

var leadingZeros = textio.Pattern(`^([-+]?)0+(\d)`)

func (d decimal) Set(text string) error {
	return d.Value.Set(leadingZeros().ReplaceAllString(text, "$1$2"))
}

func readNumbersAsDecimal(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if slices.Contains([]string{"int", "int64", "uint64"}, flag.Value.Type()) {
			flag.Value = decimal{flag.Value}
		}
	})
}

// share is a flag's value such as 50%.
type share struct{ table.Threshold }

func (s *share) Set(text string) error {
	err := s.Threshold.Set(text)
	// A bare 1 could be a percentage or the whole.
	if err != nil || s.Fraction <= 0 || s.Fraction > 1 || s.Fraction == 0.01 && !strings.HasSuffix(text, "%") {
		return errors.New("want a percentage such as 50%, above 0% and at most 100%")
	}
	return nil
}

// checkRounds takes the value of --rounds, which is 0 if it was not given.
func checkRounds(cmd *cobra.Command, count int) error {
	if cmd.Flags().Changed("rounds") && (count < 1 || count > schedule.MaxRounds) {
		return fmt.Errorf("--rounds is %d; it must be from 1 to %d", count, schedule.MaxRounds)
	}
	return nil
}

// byteCount is a flag's value such as 4GiB.
type byteCount int64

func memoryLimitFlag(cmd *cobra.Command) *byteCount {
	limit := byteCount(closure.DefaultMemoryLimit)
	cmd.Flags().Var(&limit, "memory-limit", "most working memory for the closure")
	return &limit
}

func (b *byteCount) Set(text string) error {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64 {
		return errors.New("want a size such as 4GiB")
	}
	*b = byteCount(bytes)
	return nil
}

func (b *byteCount) String() string { return humanize.IBytes(uint64(*b)) }
func (*byteCount) Type() string     { return "size" }

// legs is a flag's value such as 1,2.
type legs struct{ p, q *int }

func (l legs) Set(text string) error {
	p, q, _ := strings.Cut(text, ",")
	var errP, errQ error
	*l.p, errP = strconv.Atoi(strings.TrimSpace(p))
	*l.q, errQ = strconv.Atoi(strings.TrimSpace(q))
	if errP != nil || errQ != nil {
		return errors.New("want two whole numbers such as 1,2")
	}
	return nil
}

func (l legs) String() string { return fmt.Sprintf("%d,%d", *l.p, *l.q) }
func (legs) Type() string     { return "P,Q" }

// sides is a flag's value such as 640x480.
type sides struct{ board *closure.Board }

func (s sides) Set(text string) error {
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
	var errWidth, errHeight error
	s.board.Width, errWidth = strconv.Atoi(width)
	s.board.Height, errHeight = strconv.Atoi(height)
	if errWidth != nil || errHeight != nil || min(s.board.Width, s.board.Height) < 1 {
		return errors.New("want a width and a height such as 640x480")
	}
	return nil
}

func (sides) String() string { return "" }
func (sides) Type() string   { return "WxH" }

func formatFlag(cmd *cobra.Command, format *report.Format) {
	*format = report.Text
	cmd.Flags().Var(format, "format", "print as text, markdown or json")
}

func ignoreFlag(cmd *cobra.Command, keys *[]string) {
	cmd.Flags().StringSliceVar(keys, "ignore", nil, "pool samples whose configuration differs only in these `KEYS`, such as date,host")
}

func colFlag(cmd *cobra.Command, col *string, usual string) {
	cmd.Flags().StringVar(col, "col", "", "rank by this `KEY` of the names: /algo for a part such as algo=quick, .last for the last part, or .name for the function; or by a configuration key of a file (default "+usual+")")
}

func thresholdFlag(cmd *cobra.Command) *gridfile.Threshold {
	threshold := new(gridfile.Threshold)
	cmd.Flags().Func("threshold", "an image's pixel is open from this `GREY` on: up to 255, or 65535 in 16 bits (default half of that)", func(text string) error {
		grey, err := integer("it", text, 1, math.MaxUint16)
		*threshold = gridfile.Threshold(grey)
		return err
	})
	return threshold
}

func connectivityFlag(cmd *cobra.Command) *int {
	return cmd.Flags().Int("connectivity", int(flood.Eight), "4, or 8 to step diagonally as well")
}
