// Command sweep searches for the inputs on which grow_auto does worst, and prints them as
// Markdown. It is the inside of scripts/sweep.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/progress"
)

// Every input gets a few rounds. The worst get many more, so that none is there by bad luck.
const (
	firstRounds, finalRounds = 3, 21
	finalists                = 25
)

func main() {
	count, seeds := pflag.Int("inputs", 1000, "how many inputs to draw"), pflag.UintSlice("seed", []uint{1}, "seeds of the inputs, each for a sweep of its own")
	shown := pflag.Int("show", 5, "how many of the worst to show")
	shapes := pflag.String("shapes", "", "only write the shapes of the recorded run into this `DIR`")
	pflag.Parse()
	var err error
	switch {
	case *count < 1 || *shown < 1 || pflag.NArg() > 0:
		err = errors.New("usage: scripts/sweep [--inputs N] [--seed S,...] [--show K], with N and K at least 1")
	case *shapes != "":
		err = writeShapes(*shapes)
	default:
		runtime.GOMAXPROCS(1)
		fmt.Printf(introduction, humanize.Comma(int64(*count)), firstRounds, finalRounds, report.MachineName(records.NewRun("").Machine))
		for i := 0; i < len(*seeds) && err == nil; i++ {
			err = sweep(context.Background(), os.Stdout, *count, uint64((*seeds)[i]), *shown)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "sweep:", err)
		os.Exit(2)
	}
}

func sweep(ctx context.Context, w io.Writer, count int, seed uint64, shown int) error {
	meter := progress.New(os.Stderr, int64(count))
	defer meter.Clear()
	// Seeds are drawn again when they are needed, since a large heap would hide the cost of garbage.
	inputOf := func(i int) input { return draw(rand.New(rand.NewPCG(seed, uint64(i)))) }
	races := make([]*race, count)
	measure := func(i, rounds int) (err error) {
		races[i], err = enter(ctx, inputOf(i))
		if err == nil {
			err = races[i].run(ctx, rounds)
			races[i].seeds = nil
		}
		return err
	}
	for i := range races {
		meter.Update(int64(i), "sweeping")
		if err := measure(i, firstRounds); err != nil {
			return err
		}
	}
	for _, view := range []struct {
		title string
		rival func(*race) string
	}{{"`dense`", func(*race) string { return plain }}, {"the fastest other contender", (*race).fastest}} {
		ratio := func(r *race) float64 { return r.against(view.rival(r)) }
		worstFirst := func(a, b *race) int { return cmp.Compare(ratio(b), ratio(a)) }
		for {
			worst := slices.SortedStableFunc(slices.Values(races), worstFirst)[:min(max(finalists, shown), count)]
			unsure := slices.IndexFunc(worst, func(r *race) bool { return len(r.times[ours]) < finalRounds })
			if unsure < 0 {
				break
			}
			if err := measure(slices.Index(races, worst[unsure]), finalRounds); err != nil {
				return err
			}
		}
		writeWorst(w, fmt.Sprintf("Seed %d, beside %s", seed, view.title), slices.SortedStableFunc(slices.Values(races), worstFirst), view.rival, shown)
	}
	return nil
}

const introduction = `# The worst inputs for grow_auto

` + "`scripts/sweep`" + ` drew %s inputs from each seed: constructions, whole or with a seed missing, random squares and slanted bands, in any
orientation, under leapers from (0,1) to (100,220). All contenders that take an input must agree on its closure. They then take
turns on one thread of one process, for %d rounds, and for %d on the inputs that look worst. A ratio is the median over the rounds of
our time over the rival's, so above 1 we lose. The choice of method was tuned on the inputs of seed 1, so other seeds
show better what to expect. The machine was %s.

`

func writeWorst(w io.Writer, title string, worstFirst []*race, rival func(*race) string, shown int) {
	var ratios []float64
	table := [][]string{{"input", "cells", ours, "rival", "ratio"}}
	for _, r := range worstFirst {
		ratio := r.against(rival(r))
		if ratio == 0 {
			break
		}
		ratios = append(ratios, ratio)
		if len(table) <= shown {
			table = append(table, []string{r.String(), humanize.Comma(r.cells), human.Duration(stats.Summarise(r.times[ours]).Center), rival(r), fmt.Sprintf("%.2f", ratio)})
		}
	}
	if len(ratios) > 0 {
		fmt.Fprintf(w, "## %s\n\nThe worst ratio is %.2f, and the median %.2f, over the %d inputs that have such a rival.\n\n", title, ratios[0], ratios[len(ratios)/2], len(ratios))
		report.WriteTable(w, table)
	}
}
