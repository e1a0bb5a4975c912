// Command compare measures two builds of gridlab in the same rounds, and then runs
// gridlab diff on the results. It is the inside of scripts/compare.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/pflag"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/gate"
	"example.com/gridlab/bench/internal/measure"
	"example.com/gridlab/bench/internal/proc"
	"example.com/gridlab/bench/internal/results"
)

func main() {
	err := run()
	if verdict, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(verdict.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(2)
	}
}

func run() error {
	var flags measure.Flags
	threshold := gate.Threshold{Fraction: 0.05, IsSet: true}
	flags.AddAll(pflag.CommandLine)
	pflag.Var(&threshold, "fail-above", "exit 1 if a benchmark is significantly worse by more than this")
	if pflag.Parse(); pflag.NArg() != 3 {
		return errors.New("usage: scripts/compare REV [flags]")
	}
	revision, executables := pflag.Arg(0), pflag.Args()[1:]
	plan, err := flags.Plan(catalog.Cores())
	if err != nil {
		return err
	}
	dir, err := results.NewLocalDir("compare-")
	if err != nil {
		return err
	}
	// One identity on both sides tells diff that their samples are paired.
	run := plan.NewRun("scripts/compare " + revision)
	for i, name := range []string{"old", "new"} {
		run.Machine.Commit = []string{revision, "the working tree"}[i]
		folder, err := results.Create(filepath.Join(dir, name), run)
		if err != nil {
			return err
		}
		plan.Sides = append(plan.Sides, measure.Side{Executable: executables[i], Folder: folder})
	}
	fmt.Fprintln(os.Stderr, "measuring into", dir)
	ctx, stop := proc.InterruptContext()
	defer stop()
	if err := plan.Run(ctx, os.Stderr); err != nil {
		return err
	}
	diff := exec.Command(executables[1], "diff", "--fail-above", threshold.String(), plan.Sides[0].Folder.Dir, plan.Sides[1].Folder.Dir)
	diff.Stdout, diff.Stderr = os.Stdout, os.Stderr
	return diff.Run()
}
