package limits

import (
	"os"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"
)

func TestTheReadmeStatesTheLimits(t *testing.T) {
	readme, err := os.ReadFile("../../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	count, size := humanize.Comma, humanize.IBytes
	for _, want := range []string{
		size(FileBytes) + "; " + size(LineBytes), count(MapCells) + " cells", count(Seeds) + "; ±" + count(Coordinate) + "; ±" + count(Leap),
		size(ClosureMemory), count(CheckedCells) + " cells", count(Queries), count(KingSide) + "; " + count(Knights), count(Rounds) + "; " + size(SolverOutput),
	} {
		if !strings.Contains(string(readme), "| "+want+" |") {
			t.Errorf("the README's table lacks %q", want)
		}
	}
}
