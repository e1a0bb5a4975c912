package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/measure"
	"example.com/gridlab/bench/internal/profiler"
	"example.com/gridlab/bench/internal/results"
)

func (a *app) profileCommand() *cobra.Command {
	var flags measure.Flags
	var plan profiler.Plan
	cmd := &cobra.Command{
		Use:   "profile cpu|mem --filter REGEXP",
		Short: "Profile benchmarks, with their top functions and a flame graph",
		Args:  takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if plan.Kind = measure.ProfileKind(args[0]); plan.Kind != measure.CPU && plan.Kind != measure.Memory {
				return fmt.Errorf("cannot profile %q; choose cpu or mem", args[0])
			}
			if flags.Filter == "" {
				return errors.New("--filter must say which benchmarks to profile; see gridlab list")
			}
			chosen, err := flags.Plan(a.cores)
			if err == nil {
				plan.Executable, err = os.Executable()
			}
			if err == nil && plan.Dir == "" {
				plan.Dir, err = results.NewLocalDir("profile-")
			}
			if err != nil {
				return err
			}
			plan.Timing, plan.Groups = chosen.Timing, chosen.Groups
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
