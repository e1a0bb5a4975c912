package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/judge/stress"
)

func (a *app) stressCommand() *cobra.Command {
	test := stress.Test{Notes: a.stderr}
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
			test.Command = args[1:]
			if test.Timeout <= 0 {
				return errors.New("--timeout must be positive")
			}
			return interruptible(func(ctx context.Context) error {
				result, err := runTest(ctx, test)
				if err != nil {
					return fmt.Errorf("cannot run %s: %w", args[1], err)
				}
				result.Write(a.stdout)
				if result.Failure != nil {
					return errVerdict
				}
				return nil
			})
		},
	}
	cmd.Flags().Uint64Var(&test.Seed, "seed", 1, "seed of the random cases")
	cmd.Flags().DurationVar(&test.Timeout, "timeout", 5*time.Second, "how long the program may take on one input")
	return cmd
}
