package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/judge/check"
	"example.com/gridlab/impl/seed"
)

func (a *app) searchCommand() *cobra.Command {
	var opts seed.SearchOptions
	var duration time.Duration
	var asRecord bool
	cmd := &cobra.Command{Use: "search N", Short: "Look for N knights with a larger closure, and print the best found", Args: takes(1, 1)}
	cmd.Flags().DurationVar(&duration, "for", 10*time.Second, "how long to search; with --steps, no limit unless given")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", 1, "seed of the random choices")
	cmd.Flags().IntVar(&opts.Steps, "steps", 0, "stop after this many attempts, which makes the result repeatable")
	cmd.Flags().BoolVar(&asRecord, "record", false, "print the answer as a line of the library's records")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		n, err := integer("N", args[0], 1, seed.MaxN)
		if err != nil {
			return err
		}
		if duration <= 0 || opts.Steps <= 0 && cmd.Flags().Changed("steps") {
			return errors.New("--for and --steps must be positive")
		}
		return interruptible(func(ctx context.Context) error {
			if opts.Steps == 0 || cmd.Flags().Changed("for") {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, duration)
				defer cancel()
			}
			return a.search(ctx, n, opts, asRecord)
		})
	}
	return cmd
}

func (a *app) search(ctx context.Context, n int, opts seed.SearchOptions, asRecord bool) error {
	started := time.Now()
	opts.Improved = func(f seed.Found) {
		fmt.Fprintf(a.stderr, "%6.1fs  best so far: %d cells\n", time.Since(started).Seconds(), f.Cells)
	}
	found, err := seed.Search(ctx, n, opts)
	if err != nil {
		return err
	}
	rate := int64(float64(found.Evaluations) / time.Since(started).Seconds())
	share, err := check.ShareOfRecord(context.WithoutCancel(ctx), n, found.Cells)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stderr, "%d steps, %s evaluations a second; %d cells, which is %s\n", found.Steps, humanize.Comma(rate), found.Cells, share)
	if asRecord {
		fmt.Fprintf(a.stdout, "%d; %d; gridlab search %[1]d --seed %[3]d --steps %d; %s\n", n, found.Cells, opts.Seed, found.Steps, found.Record)
		return nil
	}
	return gridfile.WritePoints(a.stdout, slices.Values(found.Seeds), ' ')
}
