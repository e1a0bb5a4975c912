package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/textio"
)

// The scheme has none of the built-in names, since the package must assume none.
var scheme = Scheme{Contender: "/algo", Size: "/len", Case: "/data", Packages: []string{""}, UsualSize: 64, Items: []string{"key"}}

// rank takes lines of a name and its values, and gives each ten nearly equal rounds.
func rank(t *testing.T, outcomes []records.Outcome, lines ...string) *Ranking {
	t.Helper()
	text := records.RunKey + ": x\n"
	for i, line := range lines {
		var name string
		var nanoseconds float64
		if _, err := fmt.Sscan(line, &name, &nanoseconds); err != nil {
			t.Fatal(err)
		}
		for round := range 10 {
			text += fmt.Sprintf("Benchmark%s 1 %v ns/op %v ns/key 3 hits\n", name, nanoseconds*(1+float64((round+i)%5-2)/1000), nanoseconds/8)
		}
	}
	file, err := records.Read(textio.NewReader("f", strings.NewReader(text)))
	if err != nil {
		t.Fatal(err)
	}
	file.Run.Outcomes = outcomes
	r, err := Rank(file, scheme)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func layout(r *Ranking) string {
	var cases []string
	for _, problem := range r.Problems {
		for _, c := range problem.Cases {
			text := fmt.Sprintf("%s %q %d×%d", problem.Name, c.Name, c.N, c.Threads)
			for _, cell := range c.Cells {
				text += fmt.Sprintf(" %s:%d", cell.Column, len(cmp.Or(cell.Time(), &Measure{}).Values))
			}
			cases = append(cases, text)
		}
	}
	return strings.Join(cases, "; ")
}

func TestNamesAreTakenApartByTheScheme(t *testing.T) {
	for names, want := range map[string]string{
		"S/data=up/len=8/algo=a S/algo=b/len=8/data=up T/algo=a": `S "up" 8×1 a:10 b:10; T "" 0×1 a:10`,
		"S/impl=a/n=5":            `S "impl=a/n=5" 0×1 :10`,
		"S/len=1k/algo=a":         `S "len=1k" 0×1 a:10`,
		"S/algo=a S/algo=a-2":     `S "" 0×1 a:10; S "" 0×2 a:10`,
		"S/size-10 S/size-20":     `S "size-10" 0×1 :10; S "size-20" 0×1 :10`,
		"S/size-10-8 S/size-20-8": `S "size-10" 0×8 :10; S "size-20" 0×8 :10`,
		"S/len=1 S/len=01":        `S "" 1×1 :10; S "BenchmarkS/len=01" 1×1 :10`,
	} {
		var lines []string
		for name := range strings.FieldsSeq(names) {
			lines = append(lines, name+" 1")
		}
		if got := layout(rank(t, nil, lines...)); got != want {
			t.Errorf("%s: got %s", names, got)
		}
	}
}

func TestOutcomesFindTheirCase(t *testing.T) {
	r := rank(t, []records.Outcome{
		{Benchmark: "BenchmarkS/len=8/algo=b", Status: records.Wrong}, {Benchmark: "BenchmarkS/len=8/algo=c", Status: records.Skipped},
	}, "S/len=8/algo=a-2 5", "S/len=8/algo=b-2 1")
	if got := layout(r); got != `S "" 8×2 a:10 b:0 c:0` || r.Problems[0].Cases[0].Base.Column != "a" {
		t.Error(got)
	}
}

func near(got, want float64) bool { return math.Abs(got/want-1) < 0.005 }

func TestTheWinnerItsMarginsAndItsLosses(t *testing.T) {
	r := rank(t, nil,
		"S/data=up/len=64/algo=plain 800", "S/data=up/len=64/algo=good 100", "S/data=up/len=64/algo=rival 800",
		"S/data=down/len=64/algo=plain 3200", "S/data=down/len=64/algo=good 100", "S/data=down/len=64/algo=rival 50",
		// These would make the rival win, but they are not of the usual size.
		"S/data=up/len=8/algo=good 12.5", "S/data=up/len=8/algo=rival 0.0125",
		// The fastest on one case does not win against those that took both.
		"S/data=up/len=64/algo=picky 99.999",
	)
	w := r.Problems[0].Winner
	if w.Name != "good" || len(w.Cases) != 2 || len(w.Over) != 2 {
		t.Fatalf("%+v", w)
	}
	if plain, rival := w.Over[0], w.Over[1]; plain.Rival != "plain" || !near(plain.Ratio, 16) || rival.Rival != "rival" || !near(rival.Ratio, 2) {
		t.Errorf("%v by %v, and %v by %v", plain.Rival, plain.Ratio, rival.Rival, rival.Ratio)
	}
	var lost []string
	for _, c := range w.Losses {
		lost = append(lost, fmt.Sprintf("%s %d to %s by %.0f", c.Name, c.N, c.Base.Column, c.Cell("good").Time().Change.Ratio))
	}
	if got := strings.Join(lost, ", "); got != "down 64 to rival by 2, up 8 to rival by 1000" {
		t.Errorf("it loses %s", got)
	}
	if curve := r.Problems[0].Growth[0].Curves[0]; curve.Contender != "good" || !near(curve.Exponent, 1) {
		t.Errorf("%+v", curve)
	}
	if row := r.Problems[0].Cases[0].Cell("good"); !near(row.Time().Center, 100e-9) || !near(row.Median("sec/key"), 12.5e-9) || r.Item(r.Problems[0]) != "key" || fmt.Sprint(r.OtherUnits()) != "[hits]" {
		t.Errorf("%+v, beside %v", row, r.OtherUnits())
	}
}

func TestTheNoiseFloorIsTheFurthestReach(t *testing.T) {
	r := Ranking{Controls: []Control{{"a", stats.Comparison{Low: 0.99, High: 1.1}}, {"b", stats.Comparison{Low: 0.8, High: 1.01}}, {"c", stats.Comparison{Low: 1, High: 1}}}}
	if floor := r.NoiseFloor(); !near(floor, 0.25) {
		t.Error(floor)
	}
}

func TestRivalsFollowTheCol(t *testing.T) {
	var names []records.Name
	for name := range strings.FieldsSeq("A/algo=x/k=1-4 A/algo=y/k=1-4 A/algo=x/k=2-4 B/one-4 B/two-4 C-4 D-4") {
		names = append(names, records.Name{Benchmark: "Benchmark" + name})
	}
	for col, want := range map[string]string{
		AutoCol: "[[0 1] [2] [3 4] [5 6]]", LastCol: "[[0 2] [1] [3 4] [5 6]]", "k": "[[0 2] [1] [3] [4] [5] [6]]", ".name": "[[0] [1] [2] [3] [4] [5 6]]",
	} {
		if got, err := Rivals(names, scheme.WithCol(col)); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s: %v, %v", col, got, err)
		}
	}
}

func TestAllThatAreNotBeatenTie(t *testing.T) {
	w := rank(t, nil, "S/algo=a 100", "S/algo=b 100", "S/algo=c 100", "S/algo=d 200").Problems[0].Winner
	if tied := slices.Sorted(slices.Values(append(w.Ties, w.Name))); fmt.Sprint(tied) != "[a b c]" {
		t.Error(tied)
	}
}

func TestConfigurationMakesCasesOrContenders(t *testing.T) {
	const lines = "BenchmarkS/algo=a 1 5 ns/op\nBenchmarkS/algo=b 1 6 ns/op\n"
	file, _ := records.Read(textio.NewReader("f", strings.NewReader("cache: cold\n"+lines+"cache: warm\n"+lines)))
	for col, want := range map[string]string{"": "[cache: cold] [a b]", "cache": "algo=a [cold warm]"} {
		r, err := Rank(file, scheme.WithCol(col))
		if problem := r.Problems[0]; err != nil || len(problem.Cases) != 2 || fmt.Sprint(problem.Cases[0].Name, " ", problem.Contenders) != want {
			t.Errorf("%q: %s, %v", col, layout(r), err)
		}
	}
}

func TestDifferentInputsAreNoRivals(t *testing.T) {
	for list, want := range map[string]string{
		"H/xx,direct,n=5B H/xx,direct,n=4KB H/crc32,direct,n=5B H/crc32,direct,n=4KB": "[[0 2] [1 3]]",
		"H/crc32,5B H/crc32,4KB H/sha256,5B":                                          "[[0 2] [1]]",
		"H/a,input=text H/b,input=text H/a,input=zeros":                               "[[0 1] [2]]",
		"H/algo=a,n=1 H/algo=b,n=1 H/algo=a,n=2":                                      "[[0 1] [2]]",
		"S/quick/n=10 S/quick/n=20 S/heap/n=10":                                       "[[0 2] [1]]",
		"Sum/4B Sum/10MB Sum/size-10 Sum/1e6 Sum/64x64":                               "[[0] [1] [2] [3] [4]]",
		"H/a/1e+06 H/a/1e+07 H/b-5B H/b-4KB H/c_5B":                                   "[[0] [1] [2 4] [3]]",
		"H/sha-256 H/sha-512 H/md5":                                                   "[[0 1 2]]",
		"L/leap=1,2/algo=a,b L/leap=1,2/algo=a,c L/leap=1,3/algo=a,b":                 "[[0 1] [2]]",
	} {
		var names []records.Name
		for name := range strings.FieldsSeq(list) {
			names = append(names, records.Name{Benchmark: "Benchmark" + name + "-4"})
		}
		if got, err := Rivals(names, scheme.WithCol(AutoCol)); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s: %v, %v", list, got, err)
		}
	}
}

func TestIdeasBelongToTheSchemesOwnPackages(t *testing.T) {
	r := Ranking{File: &records.File{}, Scheme: Scheme{Packages: []string{"ours"}, Ideas: map[string]string{"dense": "an array"}}}
	if r.Idea(&Problem{Package: "ours"}, "dense") != "an array" || r.Idea(&Problem{Package: "theirs"}, "dense") != "" {
		t.Fail()
	}
}
