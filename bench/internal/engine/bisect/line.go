package bisect

import (
	"context"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/human"
)

// line is the search of one line of commits: the history, or a branch that was merged into it.
type line struct {
	*searcher
	commits []checkout.Commit
	placeOf map[string]int
	// tasks is a stack, so that a range is finished while its builds are at hand.
	tasks []task
	// followed has the series that were seen to change, and leads what is known of each.
	followed []Series
	leads    map[Series]*lead
	rows     map[records.Name][]Row
	// branches has the searches of those that were merged at a step.
	branches []*line
}

// lead is what is known of a series that was seen to change.
type lead struct {
	// steps are in order. suspects looked like steps on fresh samples too, but not certainly.
	steps, suspects []step
	// asked counts the surveys of each span, and changed has the latest if that showed a change.
	asked   map[span]int
	changed map[span]*table.Measure
}

type step struct {
	span
	change
	// within has the steps of a merged branch that account for it.
	within []Step
}

func (r *searcher) newLine(commits []checkout.Commit) *line {
	l := &line{searcher: r, commits: commits, placeOf: map[string]int{}, leads: map[Series]*lead{}, rows: map[records.Name][]Row{}}
	for place, c := range commits {
		l.placeOf[c.Hash] = place
	}
	return l
}

func (l *line) whole() span { return span{0, len(l.commits) - 1} }

func (l *line) spanOf(c change) span { return span{l.placeOf[c.older()], l.placeOf[c.newer()]} }

func (l *line) follow(s Series) *lead {
	if l.leads[s] == nil {
		l.leads[s], l.followed = &lead{asked: map[span]int{}, changed: map[span]*table.Measure{}}, append(l.followed, s)
	}
	return l.leads[s]
}

// search does the tasks and those that they lead to, and then goes into the merges that are steps.
func (l *line) search(ctx context.Context) error {
	for ; len(l.tasks) > 0; l.surveyGaps() {
		for len(l.tasks) > 0 {
			if err := l.next(ctx); err != nil {
				return err
			}
		}
	}
	return l.enterMerges(ctx)
}

// surveyGaps gives a task to each gap that has had no survey, and a second one to a gap that changed.
func (l *line) surveyGaps() {
	for _, s := range l.followed {
		for _, gap := range l.gaps(s) {
			if lead := l.leads[s]; lead.asked[gap] == 0 || lead.asked[gap] == 1 && lead.changed[gap] != nil {
				lead.asked[gap]++
				l.tasks = append(l.tasks, task{kind: surveying, Series: s, span: gap, least: l.least})
			}
		}
	}
}

// gaps returns the spans that a series' steps leave.
func (l *line) gaps(s Series) (gaps []span) {
	from := 0
	for _, step := range l.leads[s].steps {
		gaps, from = append(gaps, span{from, step.from}), step.to
	}
	return slices.DeleteFunc(append(gaps, span{from, l.whole().to}), func(gap span) bool { return gap.from >= gap.to })
}

// next does the newest task, with all others that need the same commits.
func (l *line) next(ctx context.Context) error {
	newest := &l.tasks[len(l.tasks)-1]
	places := l.places(*newest)
	if newest.kind == splitting && len(places) == 2 {
		l.confirmUnsplit()
		return nil
	}
	var batch, others []task
	for _, t := range l.tasks {
		if t.kind == newest.kind && t.purpose() == newest.purpose() && slices.Equal(l.places(t), places) {
			batch = append(batch, t)
		} else {
			others = append(others, t)
		}
	}
	if len(places) < 2 {
		l.tasks = others
		return nil
	}
	answer, err := l.ask(ctx, l.question(batch, places), batch)
	if err != nil {
		return err
	}
	l.tasks = others
	for _, row := range answer.Rows {
		for _, t := range batch {
			if t.Name == row.Name {
				l.take(t, row)
			}
		}
	}
	return nil
}

// confirmUnsplit turns the splits that have no commit to split at into confirmations.
func (l *line) confirmUnsplit() {
	for i, t := range l.tasks {
		if t.kind == splitting && len(l.places(t)) == 2 {
			l.tasks[i].kind = confirming
		}
	}
}

func (l *line) question(batch []task, places []int) Question {
	q := Question{Purpose: batch[0].purpose()}
	for _, place := range places {
		q.Commits = append(q.Commits, l.commits[place].Hash)
	}
	for _, t := range batch {
		if !slices.Contains(q.Benchmarks, t.Name) {
			q.Benchmarks = append(q.Benchmarks, t.Name)
		}
	}
	from, to := places[0], places[len(places)-1]
	verb := []string{"comparing", "scanning", "searching", "confirming"}[batch[0].kind]
	q.Doing = fmt.Sprintf("%s %s..%s (%s, %s); %s still open", verb, l.commits[from], l.commits[to],
		human.Plural(to-from, "commit"), human.Plural(len(q.Benchmarks), "benchmark"), human.Plural(l.commitsLeft(), "commit"))
	return q
}

func (l *line) commitsLeft() int {
	left := map[int]bool{}
	for _, t := range l.tasks {
		for place := t.from; place < t.to; place++ {
			left[place] = true
		}
	}
	return len(left)
}

// ask puts a question for some tasks. One with no benchmark stands for all, and so does one with no unit.
func (l *line) ask(ctx context.Context, q Question, tasks []task) (Answer, error) {
	q.Enough = func(row Row) bool {
		for _, t := range tasks {
			for _, unit := range row.units() {
				isFor := (t.Name == records.Name{} || t.Name == row.Name) && (t.Unit == "" || t.Unit == unit)
				if isFor && slices.ContainsFunc(row.changes(unit, l.units), func(c change) bool { return c.Measure != nil && !t.hasEnough(c, unit) }) {
					return false
				}
			}
		}
		return len(row.units()) > 0
	}
	answer, err := l.lab.Measure(ctx, q)
	if err != nil {
		return Answer{}, err
	}
	l.learn(answer)
	for _, row := range answer.Rows {
		row.isBrief = q.Purpose == Split
		l.rows[row.Name] = append(l.rows[row.Name], row)
	}
	return answer, nil
}

// take goes on from a task, once its benchmark has been measured.
func (l *line) take(t task, row Row) {
	if t.kind == scanning {
		l.scanned(t, row)
		return
	}
	changes := row.changes(t.Unit, l.units)
	for _, c := range slices.Backward(changes) {
		switch {
		case t.kind == splitting && t.follows(c, changes):
			part := t
			if part.span, part.parts = l.spanOf(c), 2; c.Measure != nil {
				part.expected = c
			}
			l.tasks = append(l.tasks, part)
		case t.kind == surveying && c.Measure != nil:
			l.surveyed(t, c)
		case t.kind == confirming && c.Measure != nil:
			l.confirmed(t, c)
		}
	}
}

func (l *line) surveyed(t task, c change) {
	if !c.exceeds(l.least) {
		if lead := l.leads[t.Series]; lead != nil {
			delete(lead.changed, t.span)
		}
		return
	}
	lead := l.follow(t.Series)
	lead.changed[t.span], lead.asked[t.span] = c.Measure, max(lead.asked[t.span], 1)
	// Brief samples did not find this change the first time, so they do not speak for go test.
	if lead.asked[t.span] > 1 {
		t.inFull = true
		l.rows[t.Name] = slices.DeleteFunc(l.rows[t.Name], func(r Row) bool { return r.isBrief })
	}
	t.kind, t.expected, t.least, t.parts = splitting, c, min(l.least, mostOf*c.size()), firstParts
	l.tasks = append(l.tasks, t)
}

func (l *line) scanned(t task, row Row) {
	rest := t
	if n := len(row.Versions); n > 0 {
		commits := row.Versions[n-1].Commits
		rest.from = l.placeOf[commits[len(commits)-1]]
	}
	l.tasks = append(l.tasks, rest)
	for _, unit := range row.units() {
		for _, c := range slices.Backward(row.changes(unit, l.units)) {
			if c.Measure != nil && c.largestSize() > l.least && (c.isLikely() || c.size() > l.least) {
				l.tasks = append(l.tasks, task{kind: confirming, Series: Series{t.Name, unit}, span: l.spanOf(c), least: l.least, expected: c})
			}
		}
	}
}

func (l *line) confirmed(t task, c change) {
	if c.size() <= t.least || !c.isLikely() {
		return
	}
	lead, found := l.follow(t.Series), step{span: t.span, change: c}
	if !c.isCertain() {
		lead.suspects = append(lead.suspects, found)
	} else if at, isKnown := slices.BinarySearchFunc(lead.steps, t.from, func(s step, from int) int { return s.from - from }); !isKnown {
		lead.steps = slices.Insert(lead.steps, at, found)
	}
}
