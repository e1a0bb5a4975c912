package records

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// MaxShards is the most shares into which a comparison is split.
const MaxShards = 1000

// Shard is one of several shares of a comparison's benchmark functions, or all of them if it is
// the zero value. It is also a flag's value.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
	// Comparison is the same for all that measured the same code with the same choice of benchmarks.
	Comparison string `json:"comparison"`
}

// Set parses "2/4".
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	var errIndex, errCount error
	s.Index, errIndex = strconv.Atoi(index)
	s.Count, errCount = strconv.Atoi(count)
	if errIndex != nil || errCount != nil || s.Index < 1 || s.Index > s.Count || s.Count > MaxShards {
		return fmt.Errorf("want I/N such as 2/4, with I from 1 to N, and N at most %d", MaxShards)
	}
	return nil
}

func (s Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprint(s.Index, "/", s.Count)
}

// Type names the value in a flag's usage.
func (Shard) Type() string { return "I/N" }

// Has goes by a function's name alone, so it stays in its shard whatever else changes.
func (s Shard) Has(pkg, function string) bool {
	hash := sha256.Sum256([]byte(pkg + " " + function))
	return s.Count == 0 || int(binary.BigEndian.Uint32(hash[:])%uint32(s.Count)) == s.Index-1
}

// JoinShards takes the columns of each shard, and returns those of the whole comparison. It fails
// unless it has each shard once, and each came to its end. One whole comparison is returned as it is.
func JoinShards(shards [][]*File) ([]*File, error) {
	whole := shards[0]
	if len(shards) == 1 && whole[0].Run.Shard.Count == 0 {
		return whole, nil
	}
	if err := checkShards(shards); err != nil {
		return nil, err
	}
	for i, file := range whole {
		for _, shard := range shards[1:] {
			file.join(shard[i])
		}
		file.Run.Shard = Shard{}
	}
	return whole, nil
}

func checkShards(shards [][]*File) error {
	first, files := shards[0][0], map[int]string{}
	for _, columns := range shards {
		name, shard := columns[0].Name, columns[0].Run.Shard
		switch {
		case shard.Count == 0:
			return fmt.Errorf("%s is not of a shard; only the folders of compare --shard can be merged", name)
		case shard.Count != first.Run.Shard.Count:
			return fmt.Errorf("%s is of shard %s, and %s of shard %s; they must have the same N", first.Name, first.Run.Shard, name, shard)
		case shard.Comparison != first.Run.Shard.Comparison || len(columns) != len(shards[0]):
			return fmt.Errorf("%s is of another comparison than %s: their code, Go version, settings or choice of benchmarks differ", name, first.Name)
		case files[shard.Index] != "":
			return fmt.Errorf("shard %s is there twice, in %s and in %s", shard, files[shard.Index], name)
		case slices.ContainsFunc(columns, func(f *File) bool { return !f.Run.Complete || f.RunID() != columns[0].Run.ID }):
			return fmt.Errorf("shard %s, in %s, was stopped or is not whole; run it again", shard, name)
		}
		files[shard.Index] = name
	}
	var missing []string
	for index := 1; index <= first.Run.Shard.Count; index++ {
		if files[index] == "" {
			missing = append(missing, Shard{Index: index, Count: first.Run.Shard.Count}.String())
		}
	}
	if len(missing) > 0 {
		return errors.New("the folders of these shards are missing: " + strings.Join(missing, ", "))
	}
	return nil
}

// join adds a file that has other benchmarks.
func (f *File) join(other *File) {
	f.Benchmarks, f.Damage = append(f.Benchmarks, other.Benchmarks...), append(f.Damage, other.Damage...)
	f.Crossed, f.Run.Changed = append(f.Crossed, other.Crossed...), append(f.Run.Changed, other.Run.Changed...)
	for key, values := range other.Config {
		f.Config[key] = union(f.Config[key], values)
	}
	maps.Copy(f.Units, other.Units)
	run, more := &f.Run, other.Run
	run.Outcomes, run.Unmatched, run.Notes = union(run.Outcomes, more.Outcomes), union(run.Unmatched, more.Unmatched), union(run.Notes, more.Notes)
	run.Methods, run.Rounds = append(run.Methods, more.Methods...), max(run.Rounds, more.Rounds)
	run.StartUps = append(run.StartUps, more.StartUps...)
	run.addShard(more.Counts)
	run.Chosen, run.Unchanged = append(run.Chosen, more.Chosen...), append(run.Unchanged, more.Unchanged...)
	run.Looks, run.Spared = append(run.Looks, more.Looks...), append(run.Spared, more.Spared...)
}

func union[T comparable](a, b []T) []T {
	return append(a, slices.DeleteFunc(slices.Clone(b), func(item T) bool { return slices.Contains(a, item) })...)
}
