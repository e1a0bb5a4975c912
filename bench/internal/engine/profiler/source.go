package profiler

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/gosource"
)

// source is the user's own code on one side. It reads each file when that is first met.
type source struct {
	subject.Code
	files map[string]*file // by path
	// functions has those of the files so far, by name.
	functions map[string]*function
}

// file has no lines if it cannot be read, and no declarations unless it is Go.
type file struct {
	// name is its path as the user knows it.
	name, path string
	text       []byte
	lines      []string
	// functions are its declarations, and symbols what a profile names outside those.
	functions []*function
	symbols   map[string]*function
	// timers has those of its functions and literals, by their first lines.
	timers map[int]timer
}

// function is a declaration with the literals in it. Going by the source keeps it the same however it is inlined.
type function struct {
	// name has that of its package, and is unique on its side.
	name        string
	file        *file
	first, last int
}

// place is a line of the user's own code.
type place struct {
	*function
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file.name, p.line) }

func (f *file) line(number int) string {
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return f.lines[number-1]
}

func (p place) text() string { return strings.TrimSpace(p.file.line(p.line)) }

func newSource(code subject.Code) *source {
	return &source{code, map[string]*file{}, map[string]*function{}}
}

// locate takes a file's name as a profile has it, and returns nil unless it is the user's own.
func (s *source) locate(name string) *file {
	if s.Locate == nil {
		return nil
	}
	if path, isOwn := s.Locate(name); isOwn {
		return s.open(path)
	}
	return nil
}

func (s *source) open(path string) *file {
	if s.files[path] != nil {
		return s.files[path]
	}
	positions := token.NewFileSet()
	parsed, err := gosource.Parse(positions, path)
	name, _ := filepath.Rel(s.Root, path)
	f := &file{name: filepath.ToSlash(cmp.Or(name, filepath.Base(path))), path: path, text: parsed.Text, symbols: map[string]*function{}}
	for line := range strings.Lines(string(parsed.Text)) {
		f.lines = append(f.lines, strings.TrimRight(line, "\r\n"))
	}
	if s.files[path] = f; err != nil {
		return f
	}
	lineOf := func(pos token.Pos) int { return positions.PositionFor(pos, false).Line }
	for _, decl := range parsed.Decls {
		for _, part := range gosource.PartsOf(decl) {
			if name := nameOf(part); name != "" {
				f.functions = append(f.functions, s.add(&function{parsed.Name.Name + "." + name, f, lineOf(part.Pos()), lineOf(part.End())}))
			}
		}
	}
	f.timers = timersOf(parsed.File, lineOf)
	return f
}

// nameOf names what may hold code, as a profile would.
func nameOf(part ast.Node) string {
	switch part := part.(type) {
	case *ast.ValueSpec:
		return part.Names[0].Name
	case *ast.FuncDecl:
		if part.Recv != nil && len(part.Recv.List) > 0 && strings.HasPrefix(types.ExprString(part.Recv.List[0].Type), "*") {
			return "(*" + gosource.Receiver(part) + ")." + part.Name.Name
		}
		return gosource.NameOf(part)
	}
	return ""
}

func (s *source) add(f *function) *function {
	if s.functions[f.name] != nil {
		f.name += " in " + f.file.name
	}
	for s.functions[f.name] != nil {
		f.name += "'"
	}
	s.functions[f.name] = f
	return f
}

// at returns the place of a line. Where no declaration is known, as in assembly, the whole file
// stands for the function that the profile names.
func (s *source) at(f *file, line int, symbol string) place {
	if declared := f.declarationAt(line); declared != nil {
		return place{declared, line}
	}
	if f.symbols[symbol] == nil {
		f.symbols[symbol] = s.add(&function{symbol, f, 1, len(f.lines)})
	}
	return place{f.symbols[symbol], line}
}

// timerOf returns that of the function which a frame is in. A trace does not say where one starts.
func (f *file) timerOf(frame profile.Line) timer {
	start, declared := int(frame.Function.StartLine), f.declarationAt(int(frame.Line))
	if start != 0 || declared == nil {
		return f.timers[start]
	}
	if !strings.Contains(frame.Function.Name, ".func") {
		return f.timers[declared.first]
	}
	for start = int(frame.Line); start > declared.first; start-- {
		if f.timers[start] != nil {
			return f.timers[start]
		}
	}
	return nil
}

func (f *file) declarationAt(line int) *function {
	if i := slices.IndexFunc(f.functions, func(d *function) bool { return d.first <= line && line <= d.last }); i >= 0 {
		return f.functions[i]
	}
	return nil
}

// counterpart returns this side's version of the other's function, or nil. It looks in the files
// that it has met, and in that of the same name.
func (s *source) counterpart(other *function) *function {
	if s.functions[other.name] == nil {
		s.open(filepath.Join(s.Root, other.file.name))
	}
	return s.functions[other.name]
}
