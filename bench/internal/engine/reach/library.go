package reach

import (
	"go/types"
	"regexp"

	"example.com/gridlab/bench/internal/sys/textio"
)

// effect is a set of things that code may do, beyond what its declarations show.
type effect int

const (
	opensFiles effect = 1 << iota
	// findsFiles is for files that it need not name, as by listing a folder or starting a program.
	findsFiles
	writesFiles
	// setsProcess is for settings that all code feels, such as the collector's.
	setsProcess
	startsGoroutines
	// steersGoroutines is for code that starts or ends them.
	steersGoroutines
	lendsSlices
	storesInSlices
	// storesReferences is for code that may keep memory alive, or let it go.
	storesReferences
	// callsByName is for exported methods that are found by reflection.
	callsByName
	// callsMethods is for the library, when it is given a value whose methods it may call.
	callsMethods
	// runsAnything is for function values of any type.
	runsAnything
	// acts and allocates describe start-up: it may change more than its own result, or that may be large.
	acts
	allocates
)

// The standard library is the same on every side, and is not read beyond its declarations. This
// is what is known of it, by names such as os.Open and, for a method, reflect..MethodByName.
var libraryEffects = map[effect]func() *regexp.Regexp{
	opensFiles: textio.Pattern(`\.(Open|OpenFile|OpenReader|OpenRoot|OpenInRoot|Openat|ReadFile|ParseFiles?|ServeFile|DirFS|LoadX509KeyPair)$|` +
		`^net/http\.Dir$|^(os|syscall)\.(L?[sS]tat|Readlink|(Raw)?Syscall\w*|CreateFile)$`),
	findsFiles: textio.Pattern(`\.(ReadDir|Readdir\w*|Glob|WalkDir|ParseGlob|ParseDir|ParseFS|StartProcess|ForkExec)$|` +
		`^(path/filepath\.Walk|net/http\.FileServer\w*|syscall\.Exec|os/exec\.Command\w*|go/build\..*Import\w*|go/importer\..*)$`),
	writesFiles: textio.Pattern(`^(os|io/ioutil)\.+(Create|OpenFile|WriteFile|Mkdir|MkdirAll|Rename|Remove|RemoveAll|Truncate|Symlink|Link|CopyFS)$`),
	setsProcess: textio.Pattern(`^(runtime\.(GOMAXPROCS|Set\w+(Rate|Fraction))|runtime/(debug|pprof|trace)\.(Set|Start)\w*|os\.(Setenv|Unsetenv|Clearenv|Chdir)|` +
		`(log|log/slog|flag|syscall)\.Set\w*|os/signal\.\w+|net/http\.Handle(Func)?|flag\.(Var|TextVar|Func|BoolFunc)|expvar\.Publish|mime\.Add\w+|[\w/]+\.Register\w*)$`),
	startsGoroutines: textio.Pattern(`^(sync\.\.Go|(time|context)\.AfterFunc|time\.(NewTicker|Tick))$`),
	steersGoroutines: textio.Pattern(`^(sync\.\.Go|(time|context)\.AfterFunc|time\.(NewTicker|Tick|\.Stop)|context\.(CancelFunc|WithCancel\w*))$`),
	storesInSlices:   textio.Pattern(`^(sort\.|slices\.(Sort|Reverse|Delete|Compact|Insert|Replace))|\.(Read|ReadFull|ReadAt|PutUint\d+)$`),
	runsAnything:     textio.Pattern(`^reflect\.\.Call(Slice)?$|^(text/template|html/template)\.`),
	callsByName:      textio.Pattern(`^reflect\.\.(Method|Methods|MethodByName|NumMethod)$|^(text/template|html/template|net/rpc)\.`),
}

// inert are the functions whose result is small, and that run none of their arguments' code.
var inert = textio.Pattern(`^(errors\.New|fmt\.Errorf|regexp\.MustCompile|reflect\.(TypeOf|TypeFor|\.Elem)|sync\.Once(Func|Values?)|math(/bits)?\.\w+)$`)

func libraryName(object types.Object) string {
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		return object.Pkg().Path() + ".." + object.Name()
	}
	return object.Pkg().Path() + "." + object.Name()
}

func effectsOf(object types.Object) (all effect) {
	name := libraryName(object)
	for e, names := range libraryEffects {
		if names().MatchString(name) {
			all |= e
		}
	}
	return all
}
