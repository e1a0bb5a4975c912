package subject

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Timing says how long a sample is to take, and how long it may take.
type Timing struct {
	Benchtime Benchtime
	// Timeout is how long a process may run beyond its benchtime before it counts as
	// hung. If it is 0, the subject chooses.
	Timeout time.Duration
}

// Benchtime is go test's -benchtime: a duration, or a count such as 100x.
type Benchtime struct {
	Duration time.Duration
	Count    int
}

// Times returns a duration that is so many times as long, or the same count.
func (b Benchtime) Times(factor int) Benchtime {
	b.Duration *= time.Duration(factor)
	return b
}

// Set parses a flag's value.
func (b *Benchtime) Set(text string) (err error) {
	*b = Benchtime{}
	if count, isCount := strings.CutSuffix(text, "x"); isCount {
		b.Count, err = strconv.Atoi(count)
	} else {
		b.Duration, err = time.ParseDuration(text)
	}
	if err != nil || b.Count <= 0 && b.Duration <= 0 || b.Duration > 24*time.Hour {
		return errors.New("want a positive duration such as 50ms, or a count such as 100x")
	}
	return nil
}

func (b Benchtime) String() string {
	if b.Count > 0 {
		return fmt.Sprintf("%dx", b.Count)
	}
	if b.Duration == 0 {
		return ""
	}
	return b.Duration.String()
}

// Type names the value in a flag's usage.
func (Benchtime) Type() string { return "duration" }
