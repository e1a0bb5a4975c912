package build

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/textio"
)

// Flags are the user's flags for go test, sorted by who needs them.
type Flags struct {
	// Bench and Skip choose benchmarks, as in go test.
	Bench, Skip string
	// Timing's Benchtime is the length of every sample. If it is zero, that is go test's default.
	subject.Timing
	// Env is added to the environment of both the build and the run.
	Env []string

	cpus   string
	linker string
	// tests are those that -run asks for, which run before the benchmarks.
	tests   string
	shuffle string
	build   []string
	// testing has further flags of package testing, and binary the test's own.
	testing, binary []string
}

var shuffleSeed = strconv.Itoa(rand.IntN(1 << 30))

const ownProfiles = "gridlab takes its own profiles"

var (
	// These two say of each flag whether it takes a value.
	buildFlags = map[string]bool{
		"a": false, "asan": false, "buildvcs": false, "cover": false, "linkshared": false, "modcacherw": false, "msan": false, "race": false, "trimpath": false,
		"asmflags": true, "buildmode": true, "compiler": true, "covermode": true, "coverpkg": true, "gccgoflags": true, "gcflags": true, "installsuffix": true,
		"mod": true, "modfile": true, "overlay": true, "p": true, "pgo": true, "pkgdir": true, "tags": true, "toolexec": true,
	}
	testFlags = map[string]bool{
		"bench": true, "benchtime": true, "cpu": true, "ldflags": true, "parallel": true, "run": true, "skip": true, "timeout": true, "vet": true,
		"shuffle": true, "memprofilerate": true, "blockprofilerate": true, "mutexprofilefraction": true, "outputdir": true,
		"artifacts": false, "benchmem": false, "failfast": false, "fullpath": false, "short": false, "v": false,
	}
	refusedFlags = map[string]string{
		"count": "--for says how long to sample", "json": "--format chooses the output",
		"cpuprofile": ownProfiles, "memprofile": ownProfiles, "blockprofile": ownProfiles, "mutexprofile": ownProfiles,
		"coverprofile": ownProfiles, "trace": ownProfiles,
		"c": "gridlab builds the binaries", "o": "gridlab builds the binaries", "exec": "gridlab starts the binaries",
		"list": "it would run nothing", "fuzz": "it runs no benchmark",
	}
)

// Parse takes in flags as go test does. Those that it does not know go to the test binary.
func (f *Flags) Parse(args []string) error {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		name, value, hasValue := cutFlag(arg)
		takesValue, isKnown := flagTakesValue(name)
		isFlag := strings.HasPrefix(arg, "-")
		switch {
		case !isFlag && len(f.binary) == 0:
			return fmt.Errorf("%s is not a flag; packages go before --", textio.Quote(arg))
		case isFlag && name == "args":
			f.binary = append(f.binary, args...)
			return nil
		case isFlag && refusedFlags[name] != "":
			return fmt.Errorf("the go test flag -%s cannot be used: %s", name, refusedFlags[name])
		case !isFlag || !isKnown:
			f.binary = append(f.binary, arg)
			continue
		case !hasValue && !takesValue:
			value = "true"
		case !hasValue && len(args) == 0:
			return fmt.Errorf("the go test flag -%s needs a value", name)
		case !hasValue:
			value, args = args[0], args[1:]
		}
		if err := f.set(name, value); err != nil {
			return fmt.Errorf("the go test flag -%s: %w", name, err)
		}
	}
	return nil
}

func flagTakesValue(name string) (takesValue, isKnown bool) {
	if takesValue, isKnown = buildFlags[name]; !isKnown {
		takesValue, isKnown = testFlags[name]
	}
	return takesValue, isKnown
}

func (f *Flags) set(name, value string) (err error) {
	switch name {
	case "bench":
		f.Bench = value
	case "skip":
		f.Skip = value
	case "cpu":
		f.cpus = value
	case "ldflags":
		f.linker = value
	case "benchtime":
		err = f.Benchtime.Set(value)
	case "timeout":
		f.Timeout, err = time.ParseDuration(value)
		if f.Timeout == 0 {
			f.Timeout = noTimeout
		}
	case "run":
		f.tests = value
	case "shuffle":
		// Every run gets the same seed, so that both sides have one order.
		if f.shuffle = value; value == "on" {
			f.shuffle = shuffleSeed
		}
	case "benchmem", "failfast", "vet":
		// Memory is always measured, one failure does not stop the rest, and nothing is vetted.
	default:
		if _, isBuild := buildFlags[name]; isBuild {
			f.build = append(f.build, "-"+name+"="+value)
		} else {
			f.testing = append(f.testing, "-test."+name+"="+value)
		}
	}
	return err
}

// inherit takes from GOFLAGS what go test would, where no flag was given. The go command
// reads the build flags there by itself.
func (f *Flags) inherit(goflags string) error {
	var defaults Flags
	words, _ := shellquote.Split(goflags)
	words = slices.DeleteFunc(words, func(word string) bool {
		name, _, _ := cutFlag(word)
		_, isTest := testFlags[name]
		return !isTest
	})
	if err := defaults.Parse(words); err != nil {
		return fmt.Errorf("GOFLAGS: %w", err)
	}
	f.Bench, f.Skip, f.tests = cmp.Or(f.Bench, defaults.Bench), cmp.Or(f.Skip, defaults.Skip), cmp.Or(f.tests, defaults.tests)
	f.cpus, f.linker, f.shuffle = cmp.Or(f.cpus, defaults.cpus), cmp.Or(f.linker, defaults.linker), cmp.Or(f.shuffle, defaults.shuffle)
	f.Benchtime, f.Timeout = cmp.Or(f.Benchtime, defaults.Benchtime), cmp.Or(f.Timeout, defaults.Timeout)
	f.testing = append(defaults.testing, f.testing...)
	return nil
}

func cutFlag(arg string) (name, value string, hasValue bool) {
	return strings.Cut(strings.TrimPrefix(strings.TrimLeft(arg, "-"), "test."), "=")
}

func (f *Flags) clone() Flags {
	c := *f
	c.Env, c.build, c.testing, c.binary = slices.Clip(f.Env), slices.Clip(f.build), slices.Clip(f.testing), slices.Clip(f.binary)
	return c
}

func (f *Flags) isShuffled() bool { return f.shuffle != "" && f.shuffle != "off" }

// HasCPUList reports whether each benchmark runs at several values of GOMAXPROCS.
func (f *Flags) HasCPUList() bool { return strings.Contains(f.cpus, ",") }

// TestArgs returns the arguments of a test binary. Those that are given outrank the user's.
func (f *Flags) TestArgs(length subject.Benchtime, given []string) []string {
	return slices.Concat([]string{
		"-test.run=" + cmp.Or(f.tests, "^$"), "-test.shuffle=" + cmp.Or(f.shuffle, "off"), "-test.cpu=" + f.cpus, "-test.benchmem", "-test.benchtime=" + length.String(),
	}, f.testing, given, f.binary)
}

// FullLength is how long go test would run a benchmark.
func (f *Flags) FullLength() subject.Benchtime {
	return cmp.Or(f.Benchtime, subject.Benchtime{Duration: time.Second})
}

// DefaultTimeout is how long a benchmark may run, beyond several times its sample, before it counts as hung.
const DefaultTimeout = 30 * time.Second

// noTimeout is what go test means by -timeout 0. It leaves room to add to it.
const noTimeout = 100 * 365 * 24 * time.Hour

// Patience returns the user's timeout, or else the default.
func (f *Flags) Patience() time.Duration { return cmp.Or(f.Timeout, DefaultTimeout) }
