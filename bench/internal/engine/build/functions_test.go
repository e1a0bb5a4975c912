package build

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestThePatternOfOmittedFunctionsIsExactAndFitsInAnArgument(t *testing.T) {
	const longestArgument = 128 << 10
	code, names, dir := "package p\n", []string{"Benchmark", "BenchmarkÄ", "BenchmarkÖ"}, t.TempDir()
	for i := range 10_000 {
		names = append(names, fmt.Sprint("Benchmark", i, []string{"", "WithARatherLongName"}[i%2]))
	}
	for _, name := range names {
		code += "func " + name + "(*testing.B) {}\n"
	}
	if err := os.WriteFile(filepath.Join(dir, "p_test.go"), []byte(code), 0o666); err != nil {
		t.Fatal(err)
	}
	p, random := newPackage(&Tree{}, listing{Dir: dir, TestGoFiles: []string{"p_test.go"}}), rand.New(rand.NewPCG(1, 2))
	for _, share := range []float64{0.001, 0.5, 0.999} {
		kept := slices.DeleteFunc(slices.Clone(names), func(string) bool { return random.Float64() > share })
		p.Keep(kept)
		left := slices.DeleteFunc(slices.Clone(names), regexp.MustCompile(p.Omitted).MatchString)
		if !slices.Equal(left, kept) || len(p.Functions()) != len(kept) || len(p.Omitted) > longestArgument {
			t.Errorf("of %d functions, %d bytes leave %d, and %d are to run", len(kept), len(p.Omitted), len(left), len(p.Functions()))
		}
	}
}
