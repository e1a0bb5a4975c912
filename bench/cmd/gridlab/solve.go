package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/judge/check"
	"example.com/gridlab/bench/internal/judge/solve"
	"example.com/gridlab/bench/internal/sys/progress"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/seed"
)

func unknownProblem(name string) error {
	return fmt.Errorf("unknown problem %s; choose king, leaper or knights", textio.Quote(name))
}

func (a *app) solveCommand() *cobra.Command {
	request := solve.Request{Stdin: a.stdin, Out: a.stdout, Note: a.note}
	cmd := &cobra.Command{
		Use:   "solve king|leaper|knights [FILE]",
		Short: "Answer a judge's input",
		Args:  takes(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Path = optional(args, 1)
			solver := map[string]func(context.Context) error{"king": request.King, "leaper": request.Leaper, "knights": request.Knights}[args[0]]
			if solver == nil {
				return unknownProblem(args[0])
			}
			return solver(cmd.Context())
		},
	}
	cmd.Flags().StringVar(&request.Impl, "impl", "", "the contender or construction to use (default the best)")
	cmd.Flags().BoolVar(&request.Explain, "explain", false, "give the reason after each answer")
	return cmd
}

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "check N [FILE]", Short: "Judge an answer to Knights", Args: takes(1, 2)}
	limit := memoryLimitFlag(cmd)
	strict := cmd.Flags().Bool("strict", false, "take only what a judge would, as stress does: plain numbers, and nothing else")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		n, err := integer("N", args[0], 1, seed.MaxN)
		if err != nil {
			return err
		}
		answer, err := textio.ReadRaw(optional(args, 1), a.stdin, func(name string, source io.Reader) (check.Answer, error) {
			return check.Read(name, source, *strict)
		})
		for _, note := range answer.Notes {
			a.note(note)
		}
		verdict := check.Verdict{Fault: answer.Fault}
		if err == nil && answer.Fault == "" {
			meter := progress.New(a.stderr, progress.Unknown)
			verdict, err = check.Knights(cmd.Context(), n, answer.Points, closure.Options{MemoryLimit: int64(*limit), Progress: showGrowth(meter)})
			meter.Clear()
		}
		if err != nil {
			return err
		}
		return a.printVerdict(cmd.Context(), n, verdict)
	}
	return cmd
}

func (a *app) printVerdict(ctx context.Context, n int, verdict check.Verdict) error {
	share, err := check.ShareOfRecord(ctx, n, verdict.Cells)
	switch {
	case err != nil:
		return err
	case verdict.Fault == "":
		fmt.Fprintf(a.stdout, "OK: the closure has %d cells, and ⌊n²/10⌋ = %d are required; that is %s\n", verdict.Cells, seed.Required(n), share)
		return nil
	case verdict.Cells > 0:
		verdict.Fault += "; that is " + share
	}
	fmt.Fprintln(a.stdout, "wrong answer:", textio.Printable(verdict.Fault))
	return errVerdict
}
