package records

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

var noisyName = regexp.MustCompile(`^Benchmark((Logs|Prints)/[A-Za-z]+|LogsAResult|PackageLog|WithoutTime)(-2)?$`)

func TestWhatRealBenchmarksPrintAndLogIsNotStructure(t *testing.T) {
	const benchmarks = 2*2*9 + 3
	for _, flags := range []string{"-cpu=2", "-cpu=1", "-cpu=2 -v", "-cpu=1 -v", "-cpu=2 -json"} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			output := goTest(t, flags, "")
			for form, text := range map[string]string{"plain": output, "stamped": prefixed("2026-01-02T03:04:05.1234567Z ", output)} {
				f, err := read(text)
				if err != nil || len(f.Damage) > 0 || len(f.Benchmarks) != benchmarks || len(f.Varying) > 0 || !f.Ended {
					t.Fatalf("%s: %d benchmarks, %v, %v, %v\n%s", form, len(f.Benchmarks), f.Varying, f.Damage, err, output)
				}
				for _, b := range f.Benchmarks {
					if !noisyName.MatchString(b.Name) || !strings.HasSuffix(b.Package, "/noisy") || fmt.Sprint(b.Samples["marks/op"].Values) != "[7 7 7]" || b.Config["goarch"] == "mips" {
						t.Errorf("%s: %+v", form, b)
					}
				}
			}
			if f, err := read(goTest(t, flags, "NOISY_FAIL=1")); err != nil || len(f.Benchmarks) != benchmarks || !strings.Contains(fmt.Sprint(f.Damage), "--- FAIL: BenchmarkFails") {
				t.Errorf("a failed run: %v, %v", f.Damage, err)
			}
		})
	}
}

func goTest(t *testing.T, flags, env string) string {
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"test", "./testdata/noisy", "-bench=.", "-benchtime=20x", "-count=3"}, strings.Fields(flags)...)...)
	cmd.Env = append(cmd.Environ(), env)
	output, err := cmd.CombinedOutput()
	if (err != nil) != (env != "") {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}
