package gridfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

func reader(text string) *textio.Reader { return textio.NewReader("f", strings.NewReader(text)) }

func seedsOf(text string) (Seeds, error) { return ReadSeeds(reader(text), closure.Options{}) }

var pointLists = []string{
	"1 2\n-3 400\n", "1,2\n-3,400", "1;2;\n;;\n-3;400;", "1\t2\n-3\t+400", "(1, 2)\n(-3, 400)", "[[1,2],[-3,400]]", "[\n[1, 2],\n[-3, 400]\n]",
	"# c\n1 2 # d\n// e\n-3 400", "My best seeds\n1 2\n-3 400", "x,y\n\"1\",\"2\"\n-3,400", "Y X\n2 1\n400 -3", "id,x,y\n7,1,2\n8,-3,400",
	"2\n1 2\n-3 400", "Seeds 2026\nx y\n2\n1.0 2.0\n-3 400", "2 knights for n=2\n1 2\n-3 400", ",x,y\n0,1,2\n1,-3,400", ",x,y\n,1,2\n,-3,400", "A\n1 2\n-3 400", "points x y\n1 2\n-3 400",
	"1.000000e+00 2e0\n-3.000000e+00 4.000000e+02", "```\n1 2\n-3 400\n```",
	"x,y,label\n1,2,\n-3,400,far (south)", "x,y,label\n1,2\n-3,400,a b", "label;X;Y;z\n\"a; b\";1;2;0.5\n;-3;400;", "\tx\ty\n0\t1\t2\n1\t-3\t400", "x\t\ty\n1\t\t2\n-3\t400",
	"id\tx\ty\n\t1\t2\nb c\t-3\t400", ",,1,2\n,,-3,400", "1,,2\n-3,,400", "x=1, y=2\nx=-3, y=400", "x = 1, y = 2\n-3 400", "x: 1 y: 2\nx: -3 y: 400", `[{"x": 1, "y": 2}, {"x": -3, "y": 400}]`,
	"| x | y |\n|---|---|\n| 1 | 2 |\n| -3 | 400 |", "\"x,y\"\n\"1,2\"\n\"-3,400\"", "x, y;\n1, 2;\n-3, 400;", "(y, x)\n(2, 1), (400, -3)", "2,\n1,2\n-3,400", "#P 7 7\n1 2\n-3 400",
	"label,x,y\n\"two\nlines, #1\",1,2\nhttp://a#b,-3,400", "x,y,size\n1,2,5\" disk\n-3,400,3\" disk",
	"n id x y\n0 0 1 2\n0 1 -3 400", "list of x y pairs\n1 2\n-3 400", "\"\",\"x\",\"y\"\n\"1\",1,2\n\"2\",-3,400",
}

func TestPointListsAsPeopleWriteThem(t *testing.T) {
	for _, text := range pointLists {
		if got, err := seedsOf(text); err != nil || fmt.Sprint(got.Points) != "[(1,2) (-3,400)]" {
			t.Errorf("%q: %v, %v", text, got.Points, err)
		}
	}
}

func TestRLE(t *testing.T) {
	for text, want := range map[string]string{
		"#CXRLE Pos=-2,-9 Gen=3\n#C x\nx = 1, y = 1, rule = r2,c2,s0-8,b4-8,n@54422a\n2o$2bo!3o": "[(-2,-9) (-1,-9) (0,-8)] []",
		"x = 3, y = 3, rule = B3/S23:T20,20\n.A2$\n1\n0bo2$!\ncomment":                           `[(1,0) (10,2)] [f:1: the file's board is ignored; grow takes it as --box 20x20 --wrap f:1: the file's rule "B3/S23" is ignored; its live cells are the seeds]`,
		"#R -10 -20\nx = 2, y = 1\n2o!":                                                          "[(-10,-20) (-9,-20)] []",
		"x = 1, y = 1\n#P 5 -6\no!":                                                              "[(5,-6)] []",
		"#R 23/3\n#Random soup\nx = 1, y = 1\no!":                                                "[(0,0)] []",
		"x = 1, y = 1\no!\nx = 1, y = 1\n5bo!":                                                   "[(0,0)] [f:3: only the first pattern is read, and another starts here]",
		"bo$o":                                                                                   "[(1,0) (0,1)] [f:1: the pattern has no closing !, so it may be cut short]",
	} {
		if got, err := seedsOf(text); err != nil || fmt.Sprint(got.Points, got.Notes) != want {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestRLEIsPlacedOnItsBoardAsGollyPlacesIt(t *testing.T) {
	const rule = ", rule = R2,C0,S0-8,B4-8,N@54422A:P9,6\n3o!"
	for text, want := range map[string]string{
		"#CXRLE Pos=-4,-3\nx = 3, y = 1" + rule: "[(0,0) (1,0) (2,0)] [] <nil>",
		"x = 3, y = 1" + rule:                   "[(3,3) (4,3) (5,3)] [] <nil>",
		"x = 0, y = 0" + rule:                   "[(0,0) (1,0) (2,0)] [] <nil>",
		"#CXRLE Pos=3,0\nx = 3, y = 1" + rule:   "[] [] f:3: the seed (9,3) is off the 9×6 board, whose cells count from (0,0)",
	} {
		if got, err := ReadSeeds(reader(text), closure.Options{Board: closure.Board{Width: 9, Height: 6}}); fmt.Sprint(got.Points, got.Notes, err) != want {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestGollyRuleNames(t *testing.T) {
	for rule, want := range map[closure.Rule]string{closure.Knight(): "R2,C0,S0-8,B4-8,N@54422A", {P: 0, Q: 1, Threshold: 2}: "R1,C0,S0-4,B2-4,N@5A"} {
		if got := gollyRule(rule); got != want {
			t.Errorf("%v: got %s", rule, got)
		}
	}
}

func TestWrittenClosuresReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		spread := []int{5, 25, 200, 2e9}[trial%4]
		seeds := make([]grid.Point, 1+trial)
		for i := range seeds {
			seeds[i] = grid.Point{X: random.IntN(spread) - spread/2 - 7, Y: random.IntN(spread) - spread/2 - 3}
		}
		set, _ := closure.Grow(context.Background(), seeds, closure.Options{})
		var rle, list bytes.Buffer
		if WriteRLE(&rle, set, closure.Knight()) != nil || WritePoints(&list, set.All(), " ,"[trial/4%2]) != nil {
			t.Fatal("writing failed")
		}
		for _, text := range []string{rle.String(), list.String()} {
			if got, err := seedsOf(text); err != nil || len(got.Notes) > 0 || !slices.Equal(got.Points, slices.Collect(set.All())) {
				t.Fatalf("%s\n%v, %v", text, got.Notes, err)
			}
		}
	}
}

const smallMap = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n"

func TestMap(t *testing.T) {
	board, err := ReadMap(reader(smallMap))
	if err != nil || fmt.Sprint(board.Width(), board.Height(), slices.Collect(board.All())) != "4 2 [(0,0) (1,0) (1,1) (3,1)]" {
		t.Errorf("%v, %v", board, err)
	}
}

func errorOf[T any](parse func(*textio.Reader) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parse(reader(text))
		return err
	}
}

func TestBadInputNamesTheLineAndTheCause(t *testing.T) {
	seeds := errorOf(func(r *textio.Reader) (Seeds, error) { return ReadDistinctSeeds(r, closure.Options{}) })
	maps := errorOf(ReadMap)
	for _, c := range []struct {
		parse             func(string) error
		text, line, cause string
	}{
		{seeds, "", "1", "no seeds"},
		{seeds, "1 2\n1,000 2,000", "2", "ambiguous"},
		{seeds, "1 2\n(1,000, 2)", "2", "ambiguous"},
		{seeds, "1 2\n1.000 2", "2", "ambiguous"},
		{seeds, "1 2\n12\u202f500", "2", "ambiguous"},
		{seeds, "1,000\n1,2", "1", "ambiguous"},
		{seeds, "1 2\n12,500\n3 4", "2", "ambiguous"},
		{seeds, "1,5;2,5", "1", "has 4"},
		{seeds, "1.5 2\n3 4", "1", "not a whole number"},
		{seeds, "O 5\n3 4", "1", "not a whole number"},
		{seeds, "x,y\n#N/A,5\n3,4", "2", "not a whole number"},
		{seeds, "#DIV/0!,5\n3,4", "1", "not a whole number"},
		{seeds, "x,y\nabout 1,about 5\n3,4", "2", "not a whole number"},
		{seeds, "1,,2\n3,4", "1", "empty cell"},
		{seeds, "3;4\n1;\"\";2", "2", "empty cell"},
		{seeds, "1,,2", "1", "empty cell"},
		{seeds, "1,2,\n,3,4", "2", "empty cell"},
		{seeds, ",1\n3,4", "1", "empty cell"},
		{seeds, "1,2\n3,", "2", "empty cell"},
		{seeds, "(1,,2)", "1", "empty cell"},
		{seeds, "id,x,y\n1,5,\n2,6,7", "2", "empty cell for y"},
		{seeds, "id,x,y\n2,6,7\n1,5", "3", "empty cell for y"},
		{seeds, "id x y\n1 5\n2 6 7", "3", `the first, "1 5", has 2`},
		{seeds, "id,x,y\n1,5\n2,6", "2", "empty cell for y"},
		{seeds, "id\tx\ty\n1\t5\t\n2\t6\t", "2", "empty cell for y"},
		{seeds, "x\ty\n1\t\n2\t6", "2", "empty cell for y"},
		{seeds, "id\tx\ty\n1\t#DIV/0!\t5", "2", `"#DIV/0!" is not a whole number`},
		{seeds, "id,x,y\n1,5,5\nTotal,5,5", "3", "summary"},
		{seeds, "x,y,label\n1,5,\"open\n2,6,b", "3", "never closed"},
		{seeds, "x,y\n1,\n3,4", "2", "empty cell for y"},
		{seeds, "\tx\ty\n0\t\t2", "2", "empty cell for x"},
		{seeds, "x\ty\n\t1\n3\t4", "2", "empty cell for x"},
		{seeds, "x,y,label\n1,2,a,b", "2", "has 4"},
		{seeds, "y=1, x=2\n3 4", "1", "not a whole number"},
		{seeds, "#R 5\nx = 1, y = 1\no!", "1", "#R x y"},
		{seeds, "#CXRLE Pos=1,1\n#R 2 2\no!", "2", "already placed"},
		{seeds, "#P 1 1\no$\n#P 9 9\no!", "3", "amid the runs"},
		{seeds, "about 1,5\n3,4", "1", "has 3"},
		{seeds, "1.23457E+08,5", "1", "all its digits"},
		{seeds, "1.25e+01,5", "1", "all its digits"},
		{seeds, "1 x\n3 4", "1", "not a whole number"},
		{seeds, "1 2\nend of list", "2", "has 3"},
		{seeds, "1 2\n3", "2", "has 1"},
		{seeds, "(1, 2\n", "1", "outside the brackets"},
		{seeds, "3\n1 2\n3 4", "1", "says 3 and the points number 2"},
		{seeds, "99999999999\n1 2", "1", "count"},
		{seeds, "1 2000000000", "1", "out of range"},
		{seeds, "x = 1, y = 1\n999999999o!", "2", "limit"},
		{seeds, "x = 1, y = 1\n99999999999999999999b!", "2", "limit"},
		{seeds, "x = 1, y = 1\n2000000000$o!", "2", "out of range"},
		{seeds, "x = 1, y = 1\noB!", "2", "unexpected 'B'"},
		{seeds, "x = 1, y = 1\no$12", "2", "nothing to repeat"},
		{seeds, "#CXRLE Pos=a,1\no!", "1", "Pos"},
		{maps, strings.Replace(smallMap, "octile", "octile-corner", 1), "1", `"octile-corner"`},
		{maps, strings.Replace(smallMap, "height 2", "height 3", 1), "6", "2 of its 3 rows"},
		{maps, strings.Replace(smallMap, "TSW.", "TSW", 1), "6", "has 3 cells"},
		{maps, strings.Replace(smallMap, "TSW.", "TSé.", 1), "6", "'é' at x=2"},
		{maps, smallMap + "....", "7", "goes on"},
		{maps, "type octile\nheight 100000\nwidth 100000\nmap\n", "3", "limit"},
		{maps, "type octile\nheight 0\n", "2", "at least 1"},
		{maps, "type octile\nmap\n", "2", "needs a height"},
	} {
		if err := c.parse(c.text); err == nil || !strings.HasPrefix(err.Error(), "f:"+c.line+": ") || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v, want line %s and %q", c.text, err, c.line, c.cause)
		}
	}
}

func TestEveryReaderReachesTheChecksum(t *testing.T) {
	for text, parse := range map[string]func(string) error{"x = 1, y = 1\no!\nmore": errorOf(readKnights), "1 2\n": errorOf(readKnights), smallMap: errorOf(ReadMap)} {
		var zipped bytes.Buffer
		w := gzip.NewWriter(&zipped)
		_, _ = w.Write([]byte(text))
		_ = w.Close()
		whole := parse(zipped.String())
		zipped.Bytes()[zipped.Len()-6] ^= 1
		if err := parse(zipped.String()); whole != nil || !errors.Is(err, gzip.ErrChecksum) {
			t.Errorf("%q: %v, and damaged %v", text, whole, err)
		}
	}
}

func readKnights(r *textio.Reader) (Seeds, error) { return ReadDistinctSeeds(r, closure.Options{}) }

func TestALongLineCostsASmallMultipleOfItself(t *testing.T) {
	const size, multiple = 2 << 20, 16
	for _, parts := range [][2]string{{"", "1 "}, {"", "a,"}, {"", "(1,2)"}, {"", "("}, {"x,y,z\n", "1,"}, {"x = 1, y = 1\n", "ob"}, {"type octile\n", "a "}} {
		text, parse := parts[0]+strings.Repeat(parts[1], size/len(parts[1])), errorOf(readKnights)
		if parts[0] == "type octile\n" {
			parse = errorOf(ReadMap)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_ = parse(text)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > multiple*size {
			t.Errorf("%q: %d times the line", parts, used/size)
		}
	}
}
