package gotest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/textio"
)

// Flags are the user's flags for go test, sorted by who needs them.
type Flags struct {
	// Bench and Skip choose benchmarks, as in go test.
	Bench, Skip string
	// Timing's Benchtime is the length of a sample. If it is zero, the pilot chooses.
	subject.Timing
	cpus   string
	linker string
	build  []string
	binary []string
}

var (
	// These two say of each flag whether it takes a value.
	buildFlags = map[string]bool{
		"a": false, "asan": false, "buildvcs": false, "cover": false, "linkshared": false, "modcacherw": false, "msan": false, "race": false, "trimpath": false,
		"asmflags": true, "buildmode": true, "compiler": true, "covermode": true, "coverpkg": true, "gccgoflags": true, "gcflags": true, "installsuffix": true,
		"mod": true, "modfile": true, "overlay": true, "p": true, "pgo": true, "pkgdir": true, "tags": true, "toolexec": true,
	}
	testFlags = map[string]bool{
		"bench": true, "benchtime": true, "cpu": true, "ldflags": true, "parallel": true, "run": true, "skip": true, "timeout": true, "vet": true,
		"benchmem": false, "failfast": false, "fullpath": false, "short": false, "v": false,
	}
	refusedFlags = map[string]string{
		"count": "--for says how long to sample", "json": "--format chooses the output",
		"cpuprofile": "gridlab takes its own profiles", "memprofile": "gridlab takes its own profiles",
		"c": "gridlab builds the binaries", "o": "gridlab builds the binaries", "exec": "gridlab starts the binaries",
		"list": "it would run nothing", "fuzz": "it runs no benchmark",
	}
)

// Parse takes in flags as go test does. Those that it does not know go to the test binary.
func (f *Flags) Parse(args []string) error {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		name, value, hasValue := strings.Cut(strings.TrimPrefix(strings.TrimLeft(arg, "-"), "test."), "=")
		buildValue, isBuild := buildFlags[name]
		testValue, isTest := testFlags[name]
		isFlag := strings.HasPrefix(arg, "-")
		switch {
		case !isFlag && len(f.binary) == 0:
			return fmt.Errorf("%s is not a flag; packages go before --", textio.Quote(arg))
		case isFlag && name == "args":
			f.binary = append(f.binary, args...)
			return nil
		case isFlag && refusedFlags[name] != "":
			return fmt.Errorf("the go test flag -%s cannot be used: %s", name, refusedFlags[name])
		case !isFlag || !isBuild && !isTest:
			f.binary = append(f.binary, arg)
			continue
		case !hasValue && !buildValue && !testValue:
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
	case "benchmem", "run", "v", "failfast", "vet":
		// Memory is always measured, nothing is tested, and no output is shown.
	case "short", "parallel", "fullpath":
		f.binary = slices.Insert(f.binary, 0, "-test."+name+"="+value)
	default:
		f.build = append(f.build, "-"+name+"="+value)
	}
	return err
}

// DefaultTimeout is how long a benchmark may run beyond its sample before it counts as hung.
const DefaultTimeout = 30 * time.Second

func (f *Flags) timeout() time.Duration { return cmp.Or(f.Timeout, DefaultTimeout) }
