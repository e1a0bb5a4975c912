// Command gridlab measures and compares Go code, and solves grid problems. Run gridlab help,
// or see bench/docs/commands.md.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"syscall"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/worker"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
)

// Exit statuses besides 0.
const (
	exitVerdict     = 1
	exitBadInput    = 2
	exitInterrupted = 130
	exitNoReader    = 141 // as if SIGPIPE had ended it
)

// errVerdict is returned by a command that has printed a negative verdict.
var errVerdict = errors.New("negative verdict")

// app is what the commands work with.
type app struct {
	args     []string
	problems []suite.Problem
	stdin    io.Reader
	stdout   *bufio.Writer
	stderr   io.Writer
	// coloured is true if standard output takes colour.
	coloured bool
	// width is that of its terminal, or 0.
	width int
}

func main() { os.Exit(run(os.Args[1:], catalog.Problems(), os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, problems []suite.Problem, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{args, problems, stdin, bufio.NewWriter(stdout), stderr, takesColour(stdout), progress.New(stdout, progress.Unknown).Width()}
	var err error
	if slices.Equal(args, []string{worker.Command}) {
		err = worker.Serve(catalog.Operations(problems), stdin, a.stdout)
	} else {
		proc.OutliveReaders()
		err = a.root().Execute()
	}
	err = cmp.Or(a.stdout.Flush(), err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errVerdict):
		return exitVerdict
	case errors.Is(err, syscall.EPIPE):
		return exitNoReader
	case errors.Is(err, context.Canceled):
		a.note("interrupted")
		return exitInterrupted
	case errors.Is(err, closure.ErrMemoryLimit):
		err = fmt.Errorf("%w; --memory-limit raises the limit, as far as the machine allows", err)
	}
	a.note(err.Error())
	return exitBadInput
}

// takesColour follows https://no-color.org.
func takesColour(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func (a *app) note(text string) { fmt.Fprintln(a.stderr, "gridlab:", textio.Printable(text)) }

// command returns the command line, for the record of a run.
func (a *app) command() string { return "gridlab " + shellquote.Join(a.args...) }

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "gridlab",
		Short:         "Measure and compare Go code, and solve grid problems",
		SilenceErrors: true, SilenceUsage: true, DisableSuggestions: true,
	}
	root.AddCommand(a.compareCommand(), a.bisectCommand(), a.rankCommand(), a.runCommand(), a.listCommand(), a.reportCommand(), a.diffCommand(), a.profileCommand(),
		a.solveCommand(), a.checkCommand(), a.growCommand(), a.fillCommand(), a.regionsCommand(), a.criticalCommand(), a.searchCommand(), a.stressCommand())
	for _, cmd := range root.Commands() {
		readNumbersAsDecimal(cmd)
	}
	root.SetArgs(append([]string{}, a.args...))
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	return root
}

// interruptible runs work with a context that Ctrl-C ends. Outside it, as while
// input is being typed, Ctrl-C ends the process at once.
func interruptible(work func(context.Context) error) error {
	ctx, stop := proc.InterruptContext()
	defer stop()
	return work(ctx)
}
