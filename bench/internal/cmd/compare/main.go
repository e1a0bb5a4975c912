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
	"example.com/gridlab/bench/internal/engine/gate"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/sys/proc"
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
	var flags catalog.Flags
	threshold := gate.Threshold{Fraction: 0.05, IsSet: true}
	flags.AddAll(pflag.CommandLine)
	pflag.Var(&threshold, "fail-above", "exit 1 if a benchmark is significantly worse by more than this")
	pflag.Parse()
	if pflag.NArg() != 3 {
		return errors.New("usage: scripts/compare REV [flags]")
	}
	revision, executables := pflag.Arg(0), pflag.Args()[1:]
	lineup, err := flags.Lineup(catalog.Problems())
	if err != nil {
		return err
	}
	defer lineup.Close()
	dir, err := results.NewLocalDir("compare-")
	if err != nil {
		return err
	}
	// One identity on both sides tells diff that their samples are paired.
	run := results.NewRun("scripts/compare " + revision)
	var sides []catalog.Side
	for i, name := range []string{"old", "new"} {
		run.Machine.Commit = []string{revision, "the working tree"}[i]
		folder, err := results.Create(filepath.Join(dir, name), run)
		if err != nil {
			return err
		}
		sides = append(sides, catalog.Side{Executable: executables[i], Folder: folder})
	}
	fmt.Fprintln(os.Stderr, "measuring into", dir)
	ctx, stop := proc.InterruptContext()
	defer stop()
	if err := lineup.Plan(flags.Rounds, sides...).Run(ctx, os.Stderr); err != nil {
		return err
	}
	diff := exec.Command(executables[1], "diff", "--fail-above", threshold.String(), sides[0].Folder.Dir, sides[1].Folder.Dir)
	diff.Stdout, diff.Stderr = os.Stdout, os.Stderr
	return diff.Run()
}
