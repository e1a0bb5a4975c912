package project

import "testing"

func TestABenchmarkWithAnotherInputIsNoSuccessor(t *testing.T) {
	const loop = "func ( b * testing . B ) { for b . Loop ( ) { "
	for other, want := range map[string]bool{
		loop + "Decode ( file ) } }": true,
		loop + "Parse ( `a long text that is the input of quite another benchmark, and most of its source` ) } }": false,
	} {
		if old := loop + "Parse ( file ) } }"; areAlike(old, other) != want || areAlike(other, old) != want {
			t.Errorf("%s: want %v", other, want)
		}
	}
}
