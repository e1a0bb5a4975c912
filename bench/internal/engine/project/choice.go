package project

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/reach"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
)

// Scope says which of the benchmarks that were asked for are sampled.
type Scope struct {
	// All takes in those that the difference cannot reach.
	All   bool
	Shard records.Shard
}

// choose sorts the benchmark functions, and tells each package which it need not run.
func (c *Comparison) choose(ctx context.Context, scope Scope) error {
	programs, packages := make([]map[string]build.Program, len(c.trees)), map[string]bool{}
	changed := make([][]string, len(c.trees))
	for i, tree := range c.trees {
		var err error
		if programs[i], err = tree.Programs(ctx); err != nil {
			return fmt.Errorf("in %s: %w", tree, err)
		}
		for pkg, program := range programs[i] {
			if len(program.Benchmarks) > 0 {
				packages[pkg] = true
			}
		}
		if i > 0 {
			changed[i] = tree.ChangedFiles(c.trees[0])
		}
	}
	analyser, identity, allChanged := reach.NewAnalyser(), sha256.New(), slices.Concat(changed...)
	for _, pkg := range slices.Sorted(maps.Keys(packages)) {
		var sides []build.Program
		for _, side := range programs {
			sides = append(sides, side[pkg])
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		choice := analyser.Choose(sides, allChanged)
		c.take(pkg, choice, scope)
		fmt.Fprintln(identity, pkg, choice.Digest)
	}
	for i, tree := range c.trees {
		c.Unreached = append(c.Unreached, analyser.Unreached(c.trees[0].Source, tree.Source, changed[i])...)
		fmt.Fprintln(identity, tree.Identity(), scope.All)
	}
	c.Unreached = slices.Compact(slices.Sorted(slices.Values(c.Unreached)))
	if c.shard = scope.Shard; c.shard.Count > 0 {
		c.shard.Comparison = fmt.Sprintf("%.8x", identity.Sum(nil))
	}
	return nil
}

// ChosenNames returns those of the chosen functions, with their packages.
func (c *Comparison) ChosenNames() (names []string) {
	for _, f := range c.Chosen {
		names = append(names, table.Label(f.Package, f.Name))
	}
	return names
}

// take applies the choice for one package.
func (c *Comparison) take(pkg string, choice reach.Choice, scope Scope) {
	var sampled []string
	for _, name := range choice.Functions {
		f := records.Function{Package: pkg, Name: name, Reason: choice.Reasons[name]}
		if f.Reason == "" && scope.All {
			f.Reason = "--all asks for it"
		}
		switch c.functions++; {
		case !scope.Shard.Has(pkg, name):
		case f.Reason == "":
			f.Units = choice.Units(name)
			c.Unchanged = append(c.Unchanged, f)
		default:
			f.Reason = c.project.workshop.PlainText(f.Reason)
			c.Chosen, sampled = append(c.Chosen, f), append(sampled, name)
		}
	}
	needed := choice.Needed(sampled)
	for _, tree := range c.trees {
		for _, p := range tree.Packages {
			if p.Row == pkg {
				p.Keep(needed)
			}
		}
	}
}
