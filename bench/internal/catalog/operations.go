package catalog

import (
	"fmt"
	"strings"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/bench/internal/engine/subject/worker"
	"example.com/gridlab/impl/grid"
)

// Operations lets a worker process run the contenders of some problems.
type Operations []suite.Problem

// Prepare finds the task's contender, and gives it the input.
func (o Operations) Prepare(task worker.Task, input []byte) (operation.Op, error) {
	for _, problem := range o {
		for _, contender := range problem.Contenders {
			if problem.Name == task.Problem && contender.Name == task.Contender {
				return contender.Prepare(input)
			}
		}
	}
	return operation.Op{}, fmt.Errorf("%w: this build does not have it", grid.ErrDeclined)
}

// Declined returns the reason if err only says that a contender does not take a case.
func (Operations) Declined(err error) string {
	if !suite.Declined(err) {
		return ""
	}
	return strings.NewReplacer("declined: memory limit reached: ", "", "declined: ", "").Replace(err.Error())
}
