package reach

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/gosource"
	"example.com/gridlab/bench/internal/sys/textio"
)

// decl is a declaration, or something that stands for one, such as a package's assembly.
type decl struct {
	// key is the same on every side, and name is how a user knows it.
	key, name string
	pkg, file string
	kind      kind
	// fingerprint changes with anything that the compiler or the linker would see.
	fingerprint digest

	// uses has the keys of all that it names.
	uses []string
	// owner is the key of a method's type, and method what an interface would call it.
	owner  string
	method method
	// wanted has the methods of the interfaces in it, and texts its strings.
	wanted []method
	texts  []string
	does   effect
	// units are those that it reports to package testing.
	units []string
	// These have the keys of variables. It hands those that it lends to other code, as slices or functions.
	// It fills those that keep nothing between benchmarks, but for what start-up puts there.
	reads, writes, lends, fills []string
	// body is what it does outside its function literals.
	body body
	// holdsMemory and holdsCode describe the type of a variable.
	holdsMemory, holdsCode bool
	// holdsClosure is true for a variable with functions that may have variables of their own.
	holdsClosure bool
}

// body is code that runs together: a declaration's own, or that of a function literal in it.
type body struct {
	// uses has the keys of what it names, but for functions that it does not call.
	uses []string
	// values are the functions that it takes as values, and calls the types of those that it may call.
	values []functionValue
	calls  []signature
	// callbacks has those that the library may call, once it is given any value.
	callbacks []signature
	// selects has the methods that it calls through interfaces.
	selects []method
	does    effect
}

// functionValue has a literal, or else the key of a function.
type functionValue struct {
	signature
	literal *body
	key     string
}

// signature is loose in generic code, where it may stand for any with as many parts.
type signature struct {
	*types.Signature
	isLoose bool
}

func (s signature) matches(other signature) bool {
	if s.isLoose || other.isLoose {
		return s.Params().Len() == other.Params().Len() && s.Results().Len() == other.Results().Len()
	}
	return types.Identical(s.Signature, other.Signature)
}

type kind int

const (
	// passive declarations do nothing unless they are used.
	passive kind = iota
	// initialised is a variable with a value, which is computed at start-up.
	initialised
	// active declarations run, or take effect, unasked.
	active
)

// method tells methods apart by less than Go does: by a name, and two numbers.
type method struct {
	name            string
	params, results int
}

func methodOf(name *ast.Ident, signature *ast.FuncType) method {
	return method{name.Name, signature.Params.NumFields(), signature.Results.NumFields()}
}

func methodFor(function *types.Func) method {
	return method{function.Name(), function.Signature().Params().Len(), function.Signature().Results().Len()}
}

func interfaceMethods(top ast.Node) (methods []method) {
	for node := range ast.Preorder(top) {
		if declared, ok := node.(*ast.InterfaceType); ok {
			for _, field := range declared.Methods.List {
				if signature, ok := field.Type.(*ast.FuncType); ok && len(field.Names) > 0 {
					methods = append(methods, methodOf(field.Names[0], signature))
				}
			}
		}
	}
	return methods
}

// keyOf returns "" for what has no declaration of its own, such as a field or a local variable.
func keyOf(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		owner, ok := types.Unalias(pointee(function.Signature().Recv().Type())).(*types.Named)
		if !ok || types.IsInterface(owner) {
			return ""
		}
		return keyOf(owner.Obj()) + "." + function.Name()
	}
	if object.Parent() != object.Pkg().Scope() {
		return ""
	}
	return object.Pkg().Path() + "." + object.Name()
}

// reader turns a package's files into declarations.
type reader struct {
	pkg      *pkg
	info     *types.Info
	standard map[*types.Package]bool
	decls    []*decl
	// file is the one that is being read.
	file    string
	version string
	// unnamed counts the declarations of each name that may be repeated.
	unnamed  map[string]int
	embedded digest
	// native has the names and texts of its assembly files.
	native []string
}

func declarationsOf(p *pkg, files []gosource.File, info *types.Info) []*decl {
	r := &reader{pkg: p, info: info, standard: p.library(), unnamed: map[string]int{}, embedded: digestOf(contents(p.Dir, p.EmbedFiles)...)}
	r.native = contents(p.Dir, p.NativeFiles)
	for i, file := range files {
		r.file, r.version = p.GoFiles[i], info.FileVersions[file.File]
		for part, words := range file.Parts() {
			r.read(part, words)
		}
		r.readLinknames(file.Text)
	}
	r.readNative()
	return r.decls
}

func (r *reader) read(part ast.Node, words []string) {
	switch part := part.(type) {
	case *ast.FuncDecl:
		d := r.add(gosource.NameOf(part), part, words)
		if key := keyOf(r.info.Defs[part.Name]); part.Recv != nil && key != "" {
			// The receiver may be written as an alias.
			d.key, d.owner, d.method = key, strings.TrimSuffix(key, "."+part.Name.Name), methodOf(part.Name, part.Type)
		} else if part.Name.Name == "init" || part.Name.Name == "TestMain" {
			d.kind = active
		}
		if part.Body == nil {
			if d.use(r.nativeKey()); takesCode(r.info.Defs[part.Name].(*types.Func)) {
				d.body.does |= runsAnything | callsMethods
			}
		}
	case *ast.TypeSpec:
		r.add(part.Name.Name, part, words)
	case *ast.ValueSpec:
		for _, name := range part.Names {
			if constant, ok := r.info.Defs[name].(*types.Const); ok {
				r.addConstant(constant)
			} else {
				r.addVariable(name, part, words)
			}
		}
	}
}

func (r *reader) newDecl(name string) *decl {
	d := &decl{key: r.pkg.Path + "." + name, pkg: r.pkg.Path, file: r.file}
	if d.name = d.key; name == "_" || name == "init" || name == "go:linkname" {
		r.unnamed[name]++
		d.key += fmt.Sprint("#", r.unnamed[name])
	}
	r.decls = append(r.decls, d)
	return d
}

func (r *reader) add(name string, part ast.Node, words []string) *decl {
	d := r.newDecl(name)
	// A name may come to mean something else, and the language's version changes what loops mean.
	meanings := walk(r, d, part)
	d.wanted, d.fingerprint = append(d.wanted, interfaceMethods(part)...), digestOf(slices.Concat(words, meanings, []string{r.version})...)
	return d
}

// addConstant goes by the value, which may depend on the constant's place in its group.
func (r *reader) addConstant(constant *types.Const) {
	d, named := r.newDecl(constant.Name()), types.Unalias(constant.Type())
	d.fingerprint, d.texts = digestOf(named.String(), constant.Val().ExactString()), textOf(constant.Val())
	if named, ok := named.(*types.Named); ok {
		d.use(keyOf(named.Obj()))
	}
}

func (r *reader) addVariable(name *ast.Ident, spec *ast.ValueSpec, words []string) {
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "//go:embed") }) {
		words = append(words, string(r.embedded[:]))
	}
	d, t := r.add(name.Name, spec, words), r.info.Defs[name].Type()
	d.holdsClosure = holds(t, isFunction) && (len(spec.Values) == 0 || r.makesClosure(spec))
	if d.holdsMemory, d.holdsCode = holds(t, isMemory), holds(t, isCode); len(spec.Values) > 0 {
		d.kind = initialised
	} else if slices.ContainsFunc(r.native, func(text string) bool { return strings.Contains(text, "·"+name.Name) }) {
		d.use(r.nativeKey())
	}
}

// makesClosure reports whether a value may be more than functions as they are written.
func (r *reader) makesClosure(spec *ast.ValueSpec) (found bool) {
	ast.Inspect(spec, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			found = true
		case *ast.SelectorExpr:
			found = found || r.info.Selections[node] != nil
		case *ast.Ident:
			_, isVariable := r.info.Uses[node].(*types.Var)
			found = found || isVariable && keyOf(r.info.Uses[node]) != ""
		}
		return true
	})
	return found
}

func (d *decl) use(key string) { d.uses, d.body.uses = append(d.uses, key), append(d.body.uses, key) }

var linkname = textio.Pattern(`(?m)^\s*//go:linkname\s+(\S+)[ \t]*(\S*)`)

// readLinknames makes each a declaration that uses both of its names. Who calls those cannot be seen.
func (r *reader) readLinknames(text []byte) {
	for _, found := range linkname().FindAllStringSubmatch(string(text), -1) {
		d := r.newDecl("go:linkname")
		// Most of them only borrow a function from the runtime.
		if d.kind, d.fingerprint = active, digestOf(found[1:]...); !strings.HasPrefix(found[2], "runtime.") && !strings.HasPrefix(found[2], "syscall.") {
			d.body.does = setsProcess
		}
		d.use(r.pkg.Path + "." + found[1])
		d.use(strings.NewReplacer("(*", "", ")", "").Replace(found[2]))
	}
}

func (r *reader) nativeKey() string { return r.pkg.Path + ".(assembly)" }

// readNative makes one declaration of all the package's assembly, which uses what it seems to name.
func (r *reader) readNative() {
	if len(r.pkg.NativeFiles) == 0 {
		return
	}
	text := strings.Join(r.native, "\n")
	d := &decl{key: r.nativeKey(), name: "the assembly of " + r.pkg.Path, fingerprint: digestOf(text)}
	if r.pkg.IncludesOthers {
		d.does = opensFiles
	}
	d.body.does = d.does | acts
	for _, other := range r.decls {
		if strings.Contains(text, other.key[strings.LastIndex(other.key, ".")+1:]) || r.pkg.IncludesOthers {
			d.use(other.key)
		}
	}
	r.decls = append(r.decls, d)
}
