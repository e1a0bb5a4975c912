package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
)

func (a *app) profileCommand() *cobra.Command {
	var flags catalog.Flags
	var plan profiler.Plan
	cmd := &cobra.Command{
		Use:   "profile cpu|mem --filter REGEXP",
		Short: "Profile benchmarks, with their top functions and a flame graph",
		Args:  takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			plan.Kind = subject.ProfileKind(args[0])
			if plan.Kind != subject.CPU && plan.Kind != subject.Memory {
				return fmt.Errorf("cannot profile %q; choose cpu or mem", args[0])
			}
			if flags.Filter == "" {
				return errors.New("--filter must say which benchmarks to profile; see gridlab list")
			}
			lineup, err := flags.Lineup(a.problems)
			if err != nil {
				return err
			}
			defer lineup.Close()
			self, err := os.Executable()
			if err == nil && plan.Dir == "" {
				plan.Dir, err = results.NewLocalDir("profile-")
			}
			if err != nil {
				return err
			}
			plan.Subjects = lineup.Subjects(self)
			return interruptible(func(ctx context.Context) error {
				failures, err := plan.Run(ctx, a.stdout)
				if err == nil && failures > 0 {
					return errVerdict
				}
				return err
			})
		},
	}
	flags.AddTiming(cmd.Flags(), 2*time.Second)
	cmd.Flags().StringVar(&plan.Dir, "out", "", "write the profiles into this `DIR` (default a new one under results/local)")
	return cmd
}
