package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/judge/stress"
	"example.com/gridlab/bench/internal/sys/textio"
)

const maxJobs = 256

func (a *app) stressCommand() *cobra.Command {
	test := stress.Test{Notes: a.stderr}
	memory, dir := byteCount(2<<30), ""
	cmd := &cobra.Command{
		Use:                   "stress king|leaper|knights [flags] -- COMMAND [ARG...]",
		Short:                 "Test a solution in any language, and shrink the input that it fails on",
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 || cmd.ArgsLenAtDash() != 1 {
				return fmt.Errorf("the problem goes before -- and the command after it; usage: %s", cmd.UseLine())
			}
			runTest := stress.Problems()[args[0]]
			if runTest == nil {
				return unknownProblem(args[0])
			}
			test.Command, test.Memory = args[1:], int64(memory)
			if test.Timeout <= 0 {
				return errors.New("--timeout must be positive")
			}
			if test.Jobs < 1 || test.Jobs > maxJobs {
				return fmt.Errorf("--jobs is %d; it must be from 1 to %d", test.Jobs, maxJobs)
			}
			if dir != "" {
				if err := os.MkdirAll(dir, 0o777); err != nil {
					return fmt.Errorf("cannot make the folder %s: %w", dir, textio.Cause(err))
				}
			}
			return interruptible(func(ctx context.Context) error {
				result, err := runTest(ctx, test)
				if err != nil {
					return fmt.Errorf("cannot run %s: %w", args[1], err)
				}
				return a.concludeStress(result, args[0], dir)
			})
		},
	}
	cmd.Flags().Uint64Var(&test.Seed, "seed", 1, "seed of the random cases")
	cmd.Flags().DurationVar(&test.Timeout, "timeout", 5*time.Second, "how long the program may take on one input")
	cmd.Flags().Var(&memory, "memory", "how much memory the program may hold")
	cmd.Flags().IntVar(&test.Jobs, "jobs", min(runtime.GOMAXPROCS(0), maxJobs), "how many inputs to try at once")
	cmd.Flags().StringVar(&dir, "save", "", "write the failing case into this `DIR`, or all cases after a pass")
	return cmd
}

func (a *app) concludeStress(result stress.Result, problem, dir string) error {
	result.Write(a.stdout)
	for _, warning := range result.Warnings() {
		a.note(warning)
	}
	if dir != "" {
		saved, err := result.Save(dir, problem)
		if err != nil {
			return err
		}
		a.note(saved)
	}
	if result.Failure != nil {
		return errVerdict
	}
	return nil
}
