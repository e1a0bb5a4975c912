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

// A decl is a declaration, or something that stands for one, such as a package's assembly.
type decl struct {
	// key is the same on every side, and name is how a user knows it.
	key, name, pkg, file string
	// fingerprint changes with anything that the compiler or the linker would see.
	fingerprint digest
	// uses has the keys of all that it names, wanted the methods of its interfaces, and texts its strings.
	uses, texts []string
	wanted      []method
	// tokens are kept only for the test files.
	tokens []string
	// owner is the key of a method's type, and method what an interface would call it.
	owner  string
	method method
	// signature is that of a method, with its receiver.
	signature string
	// isObservable is true of a function that coverage can see running.
	isObservable bool
	// isActive is true if it is there to run at start-up. isComputed is true of a variable whose value takes a call.
	isActive, isComputed bool
	// isDerived is true of a variable whose value reads another.
	isDerived bool
	// assigns has the keys of the variables that it does so to.
	assigns []string
	footprint
}

func (d *decl) shortName() string { return strings.TrimPrefix(d.name, d.pkg+".") }

// A method is told from others by less than Go does: by a name, and two numbers.
type method struct {
	name            string
	params, results int
}

func methodOf(name *ast.Ident, signature *ast.FuncType) method {
	return method{name.Name, signature.Params.NumFields(), signature.Results.NumFields()}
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
		receiver := types.Unalias(function.Signature().Recv().Type())
		if pointer, ok := receiver.(*types.Pointer); ok {
			receiver = types.Unalias(pointer.Elem())
		}
		if owner, ok := receiver.(*types.Named); ok {
			return keyOf(owner.Obj()) + "." + function.Name()
		}
	}
	if object.Parent() != object.Pkg().Scope() {
		return ""
	}
	return object.Pkg().Path() + "." + object.Name()
}

// A reader turns a package's files into declarations.
type reader struct {
	*pkg
	info      *types.Info
	libraries map[*types.Package]*pkg
	// file is the one that is being read, and version that of its language.
	file, version string
	// unnamed counts the declarations of each name that may be repeated.
	unnamed map[string]int
	// assembly is the text of all the package's.
	assembly string
	embedded digest
}

func declarationsOf(p *pkg, files []gosource.File, info *types.Info) []*decl {
	r := &reader{pkg: p, info: info, libraries: p.libraries(), unnamed: map[string]int{}, embedded: digestOf(contents(p.Dir, p.EmbedFiles)...)}
	r.assembly = strings.Join(contents(p.Dir, p.NativeFiles), "\n")
	for i, file := range files {
		r.file, r.version = p.GoFiles[i], info.FileVersions[file.File]
		for part, words := range file.Parts() {
			r.read(part, words)
		}
		r.readLinknames(file.Text)
	}
	r.readAssembly()
	return r.decls
}

func (r *reader) read(part ast.Node, words []string) {
	switch part := part.(type) {
	case *ast.FuncDecl:
		d := r.add(gosource.NameOf(part), part, words)
		d.isObservable = part.Body != nil && isProduct(r.file)
		d.isActive = d.shortName() == "init" || d.shortName() == "TestMain"
		if key := keyOf(r.info.Defs[part.Name]); part.Recv != nil && key != "" {
			// The receiver may be written as an alias.
			d.key, d.owner, d.method = key, strings.TrimSuffix(key, "."+part.Name.Name), methodOf(part.Name, part.Type)
			d.signature = r.info.Defs[part.Name].String()
		}
		if part.Body == nil {
			d.uses = append(d.uses, r.assemblyKey())
		}
	case *ast.TypeSpec:
		r.add(part.Name.Name, part, words)
	case *ast.ValueSpec:
		for _, name := range part.Names {
			r.addValue(r.info.Defs[name], part, words)
		}
	}
}

func (r *reader) newDecl(name string) *decl {
	d := &decl{key: r.Path + "." + name, name: r.Path + "." + name, pkg: r.Path, file: r.file}
	if name == "_" || name == "init" || name == "go:linkname" {
		r.unnamed[name]++
		d.key += fmt.Sprint("#", r.unnamed[name])
	}
	r.decls = append(r.decls, d)
	return d
}

func (r *reader) add(name string, part ast.Node, words []string) *decl {
	d := r.newDecl(name)
	r.walk(d, part)
	// A name may come to mean something else, and the language's version changes what loops mean.
	d.fingerprint = digestOf(slices.Concat(words, d.uses, []string{r.version})...)
	d.uses, d.wanted = slices.Compact(slices.Sorted(slices.Values(d.uses))), interfaceMethods(part)
	if isTest := !isProduct(r.file); isTest || d.outside != "" {
		d.traits |= fileTraitsOf(strings.Join(words, ""), isTest)
	}
	if !isProduct(r.file) {
		d.tokens = words
	}
	return d
}

func (r *reader) addValue(object types.Object, spec *ast.ValueSpec, words []string) {
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "//go:embed") }) {
		words = append(words, r.embedded.String())
	}
	d := r.add(object.Name(), spec, words)
	if constant, ok := object.(*types.Const); ok {
		// Its value and its type may depend on its place in a group.
		named := types.Unalias(constant.Type())
		d.fingerprint, d.uses, d.texts = digestOf(named.String(), constant.Val().ExactString()), nil, textOf(constant.Val())
		if named, ok := named.(*types.Named); ok {
			d.uses = []string{keyOf(named.Obj())}
		}
		return
	}
	d.isComputed, d.isDerived = r.takesCall(spec), len(d.reads) > 0
	if len(spec.Names) > 1 && len(spec.Values) == 1 {
		// The results of one call may share their memory.
		for _, name := range spec.Names {
			d.reads = append(d.reads, r.Path+"."+name.Name)
		}
	}
	d.isActive = d.isComputed && object.Name() == "_"
	if strings.Contains(r.assembly, "·"+object.Name()) {
		d.uses = append(d.uses, r.assemblyKey())
	}
}

var linkname = textio.Pattern(`(?m)^\s*//go:linkname\s+(\S+)[ \t]*(\S*)`)

// readLinknames takes each for start-up that uses both of its names, since who calls those cannot be seen.
func (r *reader) readLinknames(text []byte) {
	for _, found := range linkname().FindAllStringSubmatch(string(text), -1) {
		d := r.newDecl("go:linkname")
		d.isActive, d.fingerprint = true, digestOf(found[1:]...)
		d.uses = []string{r.Path + "." + found[1], strings.NewReplacer("(*", "", ")", "").Replace(found[2])}
	}
}

func (r *reader) assemblyKey() string { return r.Path + ".(assembly)" }

// readAssembly makes one declaration of all the package's, which uses what it seems to name.
func (r *reader) readAssembly() {
	if r.assembly == "" {
		return
	}
	d := &decl{key: r.assemblyKey(), name: "the assembly of " + r.Path, fingerprint: digestOf(r.assembly)}
	for _, other := range r.decls {
		if strings.Contains(r.assembly, other.shortName()) || r.IncludesOthers {
			d.uses = append(d.uses, other.key)
		}
		if _, isVariable := r.types.Scope().Lookup(other.shortName()).(*types.Var); isVariable && slices.Contains(other.uses, d.key) {
			d.reads, d.writes = append(d.reads, other.key), append(d.writes, other.key)
		}
	}
	r.decls = append(r.decls, d)
}
