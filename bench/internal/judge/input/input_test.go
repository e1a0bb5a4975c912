package input

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/sys/textio"
)

func reader(text string) *textio.Reader { return textio.NewReader("f", strings.NewReader(text)) }

func TestJudgeInputs(t *testing.T) {
	p, err := ReadKing(reader("8\n4 4 # queen\n1\t3 3 1"))
	if err != nil || fmt.Sprint(p) != "{8 (4,4) (1,3) (3,1)}" {
		t.Errorf("%v, %v", p, err)
	}
	queries, err := ReadLeaper(reader("2 1 2 3 4\n-9223372036854775808 0 +1 2\n"))
	if err != nil || fmt.Sprint(queries) != "[{1 2 3 4} {-9223372036854775808 0 1 2}]" {
		t.Errorf("%v, %v", queries, err)
	}
}

func TestBadInputNamesTheLineAndTheCause(t *testing.T) {
	king := func(r *textio.Reader) error { _, err := ReadKing(r); return err }
	leaper := func(r *textio.Reader) error { _, err := ReadLeaper(r); return err }
	knights := func(r *textio.Reader) error { _, err := ReadKnights(r); return err }
	for _, c := range []struct {
		read              func(*textio.Reader) error
		text, line, cause string
	}{
		{king, "8\n4 4\n1 1\n2 3", "3", "king (1,1) is in check"},
		{king, "8\n4 4\n1 2\n4 8", "4", "target (4,8) is in check"},
		{king, "8\n4 4\n1 2\n9 8", "4", "from 1 to 8"},
		{king, "8\n4 4\n1 2\n", "3", "ends before the target's x"},
		{king, "8 4 4 1 3 3 1\n5", "2", "unexpected"},
		{leaper, "3\n1 2 3 4\n1 2", "3", "3 queries were promised"},
		{leaper, "1\n1 2 3 4\n1 2 3 4", "3", "unexpected"},
		{leaper, "999999999999", "1", "must be from 0"},
		{leaper, "1\n1 2 3 9223372036854775808", "2", "64 bits"},
		{knights, "1,000", "1", "ambiguous"},
		{knights, "0", "1", "from 1 to"},
	} {
		err := c.read(reader(c.text))
		if !strings.HasPrefix(fmt.Sprint(err), "f:"+c.line+": ") || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v, want line %s and %q", c.text, err, c.line, c.cause)
		}
	}
}

func FuzzJudge(f *testing.F) {
	for _, text := range []string{"8\n4 4\n1 3\n3 1\n", "2\n2 3 0 2\n1 3 5 -10\n", "7"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		accepted := func(err error) bool {
			if err != nil && (!strings.HasPrefix(err.Error(), "f:") || strings.Contains(err.Error(), "\n")) {
				t.Errorf("a refusal must be one line that names the file: %q", err)
			}
			return err == nil
		}
		if p, err := ReadKing(reader(text)); accepted(err) && p.Validate() != nil {
			t.Errorf("accepted %v", p)
		}
		if n, err := ReadKnights(reader(text)); accepted(err) && n < 1 {
			t.Errorf("accepted n=%d", n)
		}
		if queries, err := ReadLeaper(reader(text)); accepted(err) {
			var written strings.Builder
			WriteLeaper(&written, queries)
			if again, err := ReadLeaper(reader(written.String())); err != nil || !slices.Equal(again, queries) {
				t.Errorf("%v read back as %v, %v", queries, again, err)
			}
		}
	})
}
