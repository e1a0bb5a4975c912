package gotest

import (
	"context"
	"strconv"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/textio"
)

// Peak returns the most memory that a process holds which runs only this benchmark, so many times. It is 0 if
// the benchmark does not run well by itself, or the system does not tell.
func (b *Benchmark) Peak(ctx context.Context, iterations int) int64 {
	tried, _ := b.Try(ctx, Trial{Length: subject.Benchtime{Count: iterations}, wantsPeak: true})
	return tried.peak
}

var initLine = textio.Pattern(`^init (\S+) @\S+ ms, (\S+) ms clock`)

// StartUp returns how long each package of the binary takes to initialise, or nil if that fails. It runs no test.
func (p *Package) StartUp(ctx context.Context) map[string]time.Duration {
	times := map[string]time.Duration{}
	in := invocation{
		args: []string{"-test.bench=", "-test.run=^$"}, length: subject.Benchtime{Count: 1}, timeout: p.Tree.Flags.Patience(),
		probed: Probed{Env: []string{"GODEBUG=" + strings.TrimPrefix(p.Tree.Getenv("GODEBUG")+",inittrace=1", ",")}},
		line: func(text string) event {
			found := initLine().FindStringSubmatch(text)
			// A program that TestMain starts has its lines after ours.
			if _, hasEnded := times["main"]; found != nil && !hasEnded {
				milliseconds, _ := strconv.ParseFloat(found[2], 64)
				times[found[1]] = time.Duration(milliseconds * float64(time.Millisecond))
			}
			return nothing
		},
	}
	_, err := p.run(ctx, in)
	if _, hasEnded := times["main"]; err != nil || !hasEnded {
		return nil
	}
	return times
}
