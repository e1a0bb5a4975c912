package reach

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/build"
)

// example is a package with the functions a and b, which the benchmarks A and B call in that order.
type example struct {
	// want is as [marks] gives it.
	code, want string
	// files are further ones in its folder.
	files map[string]string
}

const onlyA = "; func b() {}"

var examples = map[string]example{
	"a callee":                      {code: "func a() { f() }; func f() int { return «1¦2» }" + onlyA, want: "A"},
	"both":                          {code: "func a() { f() }; func b() { a() }; func f() int { return «1¦2» }", want: "AB"},
	"comments and layout":           {code: "«¦// b is first.\nfunc b() {}\n»func a() { _ = max(1, 2«¦,\n») }«; func b() {}¦»"},
	"an unused function":            {code: "func a() {}; func F() int { return «1¦2» }" + onlyA},
	"a late call":                   {code: "var n int; func a() { if n++; n > 1e6 { f() } }; func f() { «¦n = 0» }" + onlyA, want: "A"},
	"a directive":                   {code: "func a() { f() }\n«¦//go:noinline»\n\nfunc f() {}" + onlyA, want: "A"},
	"a constant's place":            {code: "const (x = iota; «¦y;» z); func a() { _ = z }; func b() { _ = x }", want: "A"},
	"a constant's size":             {code: "type T [«1¦2»]int; const n = unsafe.Sizeof(T{}); func a() { _ = n }" + onlyA, want: "A"},
	"a table":                       {code: "var t = []int{«1¦2»}; func a() { _ = t[0] }" + onlyA, want: "A"},
	"a computed table":              {code: "var t = f(); func f() (t [9]int) { for i := range t { t[i] = «1¦2» }; return }; func a() { _ = t[0] }" + onlyA, want: "Ab"},
	"a new error":                   {code: `var E = errors.New("«a¦b»"); func a() {}` + onlyA},
	"a tag":                         {code: "type T struct{ U }; type U struct{ X int `json:\"«x¦-»\"` }; func a() { json.Marshal(T{}) }" + onlyA, want: "Ab"},
	"a shadowed builtin":            {code: "«¦func min(x, y int) int { return x };» func a() { _ = min(1, 2) }" + onlyA, want: "A"},
	"another function of that name": {code: "func a() { f() }; func b() { _, _ = bytes.MinRead, strings.Map }", files: map[string]string{"f.go": `package p; import x "«bytes¦strings»"; func f() { _ = x.ToUpper }`}, want: "A"},
	"a language version":            {code: "func a() { f() }" + onlyA, files: map[string]string{"f.go": "«//go:build go1.21¦»\n\npackage p; func f() {}"}, want: "A"},
	"a dependency":                  {code: `import "m/FOLDER/d"; func a() { d.F() }; func b() { d.G() }`, files: map[string]string{"d/d.go": "package d; func F() { «¦G()» }; func G() {}"}, want: "A"},

	"a method that is not called":   {code: "type T int; func (T) Cost() int { return «1¦2» }; func a() { _ = T(1) }" + onlyA},
	"a method of an interface":      {code: "type T int; func (T) m() { «¦b()» }; type I interface{ m() }; func a() { I(T(1)).m() }" + onlyA, want: "A"},
	"a method of a type parameter":  {code: "type T int; func (T) m() { «¦b()» }; func f[X interface{ m() }](x X) { x.m() }; func a() { f(T(1)) }" + onlyA, want: "A"},
	"a method of a generic type":    {code: "type T[X any] struct{}; func (*T[X]) m() { «¦b()» }; func a() { new(T[int]).m() }" + onlyA, want: "A"},
	"a method under an alias":       {code: `type T int; type U = T; func (U) String() string { return "«a¦b»" }; func a() { fmt.Sprint(T(1)) }` + onlyA, want: "A"},
	"a new method for the library":  {code: "type T struct{ io.Reader }; «¦func (T) WriteTo(io.Writer) (int64, error) { return 0, nil };» func a() { io.Copy(nil, T{}) }" + onlyA, want: "A"},
	"a lost method for the library": {code: "type T struct{ error }; «func (T) Unwrap() error { return nil };¦» func a() { errors.Is(T{}, nil) }" + onlyA, want: "A"},
	"a hidden method":               {code: "type U int; func (U) m() {}; type T struct{ U }; «¦func (T) m() {};» func a() { T{}.m() }" + onlyA, want: "A"},
	"reflection":                    {code: "type T int; func (T) Cost() { «¦b()» }; func a() { reflect.ValueOf(T(1)).Method(0).Call(nil) }" + onlyA, want: "A"},
	"a template":                    {code: "type T int; func (T) Cost() { «¦b()» }; func a() { new(template.Template).Execute(nil, T(1)) }" + onlyA, want: "Ab"},

	"init":                              {code: "func init() { debug.SetGCPercent(«100¦5») }; func a() {}" + onlyA, want: "ab"},
	"the order of inits":                {code: "var x int; «func init() { x = 1 }; func init() { x = 2 }¦func init() { x = 2 }; func init() { x = 1 }»; func a() {}" + onlyA, want: "ab"},
	"the order of variables":            {code: "var x int; func f(v int) int { x = v; return 0 }; «var p = f(1); var q = f(2)¦var q = f(2); var p = f(1)»; func a() {}" + onlyA, want: "ab"},
	"a setting in a variable":           {code: "var _ = debug.SetGCPercent(«100¦5»); func a() {}" + onlyA, want: "ab"},
	"a goroutine at start":              {code: "var _ = f(); func f() int { go g(); return 0 }; func g() { «¦for {}» }; func a() {}" + onlyA, want: "ab"},
	"a literal run at start":            {code: "var x int; var _ = f(func() { x = «1¦2» }); func f(g func()) int { g(); return 0 }; func a() {}" + onlyA, want: "ab"},
	"a literal that is kept":            {code: "var p = sync.Pool{New: func() any { return f() }}; func f() any { return new([«1¦2»]int) }; func a() { p.Get() }" + onlyA, want: "Ab"},
	"a handler that is kept":            {code: "var h func(int); func init() { h = f }; func f(int) { «¦b()» }; func a() { h(1) }" + onlyA, want: "Ab"},
	"a handler that is run":             {code: "var h = f; func init() { h(1) }; func f(int) { «¦b()» }; func a() {}" + onlyA, want: "ab"},
	"a generic handler":                 {code: "func g[T any](h func(T)) { h(*new(T)) }; func init() { g(f) }; func f(int) { «¦b()» }; func a() {}" + onlyA, want: "ab"},
	"a function for sync":               {code: "func init() { new(sync.Once).Do(f) }; func f() { «¦b()» }; func a() {}" + onlyA, want: "ab"},
	"a method at start":                 {code: "type T int; func (T) m() { «¦b()» }; func init() { interface{ m() }(T(1)).m() }; func a() {}" + onlyA, want: "ab"},
	"a method asked for at start":       {code: "type T int; «¦func (T) m() {};» var ok bool; func init() { _, ok = any(T(1)).(interface{ m() }) }; func a() {}" + onlyA, want: "ab"},
	"a method for fmt":                  {code: `type T int; func (T) String() string { return "«a¦b»" }; func init() { fmt.Sprint(T(1)) }; func a() {}` + onlyA, want: "ab"},
	"an error at start":                 {code: `type T int; func (T) Error() string { return "«a¦b»" }; func init() { error(T(1)).Error() }; func a() {}` + onlyA, want: "ab"},
	"an iterator at start":              {code: "func f(func() bool) { «¦b()» }; func init() { for range f {} }; func a() {}" + onlyA, want: "ab"},
	"a registered method":               {code: `import "encoding/gob"; type T int; func (T) m() { «¦b()» }; func init() { gob.Register(T(1)) }; func a() { var x interface{ m() }; new(gob.Decoder).Decode(&x); x.m() }` + onlyA, want: "Ab"},
	"a pool that start-up fills":        {code: "var p [2]sync.Pool; func f() any { return «1¦2» }; func init() { q := &p[0]; q.New = f }; func a() { p[0].Get() }" + onlyA, want: "ab"},
	"a pool that start-up only uses":    {code: "var p sync.Pool; var h func(); func init() { p.Get(); h = b }; func a() { p.Get() }; func b() { «¦a()» }", want: "aB"},
	"a pool with a method of its own":   {code: "type P struct{ sync.Pool }; var p P; func (p *P) set() { p.New = f }; func f() any { return «1¦2» }; func init() { p.set() }; func a() { p.Get() }" + onlyA, want: "ab"},
	"a default of the library":          {code: `import "net"; func f(r *net.Resolver) { r.Dial = g }; var g = func(context.Context, string, string) (net.Conn, error) { h(); return nil, nil }; func h() { «¦b()» }; func init() { f(net.DefaultResolver) }; func a() {}` + onlyA, want: "ab"},
	"a callback behind an interface":    {code: "func f() any { return &sync.Pool{New: g} }; func g() any { return «1¦2» }; func init() { fmt.Sprint(f()) }; func a() {}" + onlyA, want: "ab"},
	"the library's interface at start":  {code: "type T int; «¦func (T) Close() error { return nil };» var ok bool; func init() { _, ok = any(T(1)).(io.Closer) }; func a() {}" + onlyA, want: "ab"},
	"a variable that moves past a step": {code: "var n int; func f() int { n = 1; return 0 }; «var size = n; var _ = f()¦var _ = f(); var size = n»; func a() { _ = size }" + onlyA, want: "ab"},
	"a method for an error":             {code: `type T int; func (T) String() string { return "«a¦b»" }; var e error; func init() { e = fmt.Errorf("%v", T(1)) }; func a() {}` + onlyA, want: "ab"},
	"a large array":                     {code: "type T [«1¦1 << 28»]byte; var t = new(T); func a() {}" + onlyA, want: "ab"},
	"a ballast":                         {code: "const n = «1¦1 << 30»; var ballast = make([]byte, n); func a() {}" + onlyA, want: "ab"},
	"a type from the start":             {code: "type T int; func (T) m() { «¦b()» }; var x any; func init() { x = T(1) }; func a() { x.(interface{ m() }).m() }" + onlyA, want: "Ab"},
	"a new standard package":            {code: `«¦import _ "image/png";» func a() {}` + onlyA, want: "ab"},
	"TestMain":                          {code: "func f() { «¦b()» }; func a() {}" + onlyA, files: map[string]string{"m_test.go": `package p; import "testing"; func TestMain(m *testing.M) { f(); m.Run() }`}, want: "ab"},
	"a test that runs":                  {code: "func f() { «¦b()» }; func a() {}" + onlyA, files: map[string]string{"m_test.go": `package p; import "testing"; func TestRuns(*testing.T) { f() }`}, want: "ab"},
	"a test that does not":              {code: "func f() { «¦b()» }; func a() {}" + onlyA, files: map[string]string{"m_test.go": `package p; import "testing"; func TestOther(*testing.T) { f() }`}},
	"a default GODEBUG":                 {code: "func a() {}" + onlyA, files: map[string]string{"m_test.go": "«¦//go:debug asynctimerchan=1»\npackage p"}, want: "AB"},
	"a linkname": {code: "import (_ \"unsafe\"; _ \"m/FOLDER/d\")\n//go:linkname f m/FOLDER/d.f\nfunc f()\nfunc a() { f() }" + onlyA, want: "ab",
		files: map[string]string{"e.s": "", "d/d.go": "package d; func f() { «¦println()» }"}},
	"assembly":                     {code: "func f(); func a() { f() }" + onlyA, files: map[string]string{"f.s": "TEXT ·f(SB),0,$0\n«¦NOP»\nRET\n"}, want: "A"},
	"what assembly uses":           {code: "const size = «1¦2»; func f(); func a() { f() }" + onlyA, files: map[string]string{"f.s": "TEXT ·f(SB),0,$const_size\nRET\n"}, want: "A"},
	"a header elsewhere":           {code: "func f(); func a() { f() }" + onlyA, files: map[string]string{"f.s": "#include \"h/n.h\"\n", "h/n.h": "#define N «1¦2»\n"}, want: "AB"},
	"an include that is no header": {code: "func f(); func a() { f() }" + onlyA, files: map[string]string{"f.s": "#include \"n.inc\"\n", "n.inc": "#define N «1¦2»\n"}, want: "AB"},
	"a profile":                    {code: "«¦\n\n»func a() {}" + onlyA, files: map[string]string{"default.pgo": ""}, want: "AB"},
	"a type error":                 {code: "func a() {}; func F() { «¦x» }" + onlyA, want: "AB"},

	"an embedded file":          {code: "import _ \"embed\"\n//go:embed f.txt\nvar s string\nfunc a() { _ = s }" + onlyA, files: map[string]string{"f.txt": "«1¦2»"}, want: "A"},
	"data":                      {code: `func a() { os.ReadFile(os.Getenv("X")) }` + onlyA, files: map[string]string{"f.json": "«1¦2»"}, want: "ab"},
	"data read at start":        {code: `var s, _ = os.ReadFile("f.json"); func a() { _ = len(s) }` + onlyA, files: map[string]string{"f.json": "«1¦2»"}, want: "Ab"},
	"prose":                     {code: `func a() { os.ReadFile("f.json") }` + onlyA, files: map[string]string{"README.md": "«1¦2»"}},
	"prose that is named":       {code: `const name = "../p/README.md"; func a() { os.ReadFile(name) }` + onlyA, files: map[string]string{"README.md": "«1¦2»"}, want: "Ab"},
	"prose that start-up names": {code: `var s string; func init() { s = "spec.md" }; func a() { os.ReadFile(s) }` + onlyA, files: map[string]string{"spec.md": "«1¦2»"}, want: "Ab"},
	"prose with a suffix":       {code: `func a() { os.ReadFile(os.Getenv("X") + ".in.md") }` + onlyA, files: map[string]string{"f.in.md": "«1¦2»"}, want: "ab"},
	"prose in a named folder":   {code: `func a() { os.ReadFile("corpus/list") }` + onlyA, files: map[string]string{"corpus/f.md": "«1¦2»"}, want: "ab"},
	"prose that is found":       {code: `func a() { os.ReadDir(".") }` + onlyA, files: map[string]string{"README.md": "«1¦2»"}, want: "ab"},
	"prose that is data":        {code: `func a() { os.ReadFile(os.Getenv("X")) }` + onlyA, files: map[string]string{"testdata/f.md": "«1¦2»"}, want: "ab"},
	"source that is parsed":     {code: "// «1¦2»\n" + `func a() { os.ReadFile(os.Getenv("X") + ".go") }` + onlyA, want: "ab"},

	"state":                         {code: "var n int; func a() { n = «1¦2» }; func b() { _ = n }", want: "Ab"},
	"state that comes later":        {code: "var n int; func b() { n = «1¦2» }; func a() { _ = n }", want: "B"},
	"state behind a pointer":        {code: "var m = map[int]int{}; func f(m map[int]int) { m[«1¦2»]++ }; func a() { f(m) }; func b() { _ = m[1] }", want: "Ab"},
	"state behind a method":         {code: "var s bytes.Buffer; func a() { s.Grow(«1¦2») }; func b() { s.WriteByte(0) }", want: "Ab"},
	"state in a slice":              {code: "var s = []int{2, 1}; func f(s []int) { «¦slices.Sort(s)» }; func a() { f(s) }; func b() { slices.Max(s) }", want: "Ab"},
	"state in text":                 {code: `var s = []byte("ab"); func f(s []byte) { «¦s[0] = 0» }; func a() { f(s) }; func b() { bytes.IndexByte(s, 0) }`, want: "Ab"},
	"memory that stays alive":       {code: "var s []byte; func a() { s = make([]byte, «1 << 28¦1») }" + onlyA, want: "Ab"},
	"memory in a map":               {code: "var m = map[int]int{}; func a() { for i := range «1¦1 << 24» { m[i]++ } }" + onlyA, want: "Ab"},
	"memory in the library":         {code: "var s bytes.Buffer; func a() { s.Grow(«1¦1 << 28») }" + onlyA, want: "Ab"},
	"memory behind an interface":    {code: "type T struct{ s []byte }; func (t *T) m() { t.s = make([]byte, «1¦1 << 28») }; var x interface{ m() } = &T{}; func a() { x.m() }" + onlyA, want: "Ab"},
	"memory in registered code":     {code: "var h func(); func init() { var s []byte; h = func() { s = append(s, make([]byte, n())...) } }; func n() int { return «1¦1 << 28» }; func a() { h() }" + onlyA, want: "Ab"},
	"memory that is let go":         {code: "var s = [][]byte{make([]byte, 1<<28)}; func a() { clear(s[:«0¦1»]) }" + onlyA, want: "Ab"},
	"memory that keeps its size":    {code: "var s = []int{0}; func a() { s[0] = «1¦2» }" + onlyA, want: "A"},
	"memory that is replaced":       {code: "var s []byte; func a() { s = make([]byte, «1 << 28¦1») }; func b() { s = nil }", want: "A"},
	"state in a file":               {code: `func a() { os.WriteFile("f", nil, «0¦1») }; func b() { os.ReadFile("f") }`, want: "Ab"},
	"state in the runtime":          {code: "func a() { debug.SetGCPercent(«1¦2») }" + onlyA, want: "Ab"},
	"state in registered code":      {code: "var n int; var f func(); func init() { f = func() { _ = n } }; func a() { n = «1¦2» }; func b() { f() }", want: "Ab"},
	"a goroutine that is left":      {code: "func a() { «¦go b()» }" + onlyA, want: "Ab"},
	"a goroutine that is not ended": {code: "var c = make(chan int); func f() { «close(c)¦» }; func a() { go b(); f() }" + onlyA, want: "Ab"},
	"a goroutine of the library":    {code: "func a() { new(sync.WaitGroup).Go(func() { «¦for {}» }) }" + onlyA, want: "Ab"},
	"state under two names":         {code: "var p *int; var q []*int; func init() { p = new(int); q = []*int{p} }; func a() { *q[0] = «1¦2» }; func b() { _ = *p }", want: "Ab"},
	"state that is appended":        {code: "var s = []int{1}; func f(s []int) { _ = append(«[]int{}¦s[:0]», 2) }; func a() { f(s) }; func b() { _ = s[0] }", want: "Ab"},
	"state that the library stores": {code: "var s = make([]byte, 9); func a() { strconv.AppendInt(s, «1¦2», 10) }; func b() { _ = s[0] }", want: "Ab"},
	"a pattern that is replaced":    {code: `var r *strings.Replacer; func a() { r = strings.NewReplacer("«a¦b»", "") }; func b() { r.Replace("") }`, want: "Ab"},
	"benchmarks that swap": {code: "var n int; func a() { n = 1 }; func b() { _ = n }", want: "b",
		files: map[string]string{"p_test.go": `package p; import "testing"; «func BenchmarkA(*testing.B) { a() }; func BenchmarkB(*testing.B) { b() }¦func BenchmarkB(*testing.B) { b() }; func BenchmarkA(*testing.B) { a() }»`}},
	"state in the default logger": {code: `import "log"; func f(l *log.Logger) { l.SetFlags(«0¦16») }; func a() { f(log.Default()) }; func b() { log.Print() }`, want: "Ab"},
	"a setting that is returned":  {code: "func f() int { return «100¦1» }; func a() { debug.SetGCPercent(f()) }" + onlyA, want: "Ab"},
	"a file of settings":          {code: `func f(stage string) { os.ReadFile(".env." + stage) }; func a() { f("test") }` + onlyA, files: map[string]string{".env.test": "«1¦2»"}, want: "ab"},
	"prose that data names":       {code: `func a() { os.ReadFile("list") }` + onlyA, files: map[string]string{"f.md": "«1¦2»", "list": "f.md"}, want: "ab"},
	"prose in a computed folder":  {code: `func a() { dir, _ := os.Getwd(); os.ReadDir(dir) }` + onlyA, files: map[string]string{"f.md": "«1¦2»"}, want: "ab"},
	"prose in a folder from a test": {code: "func a(dir string) { os.ReadDir(dir) }" + onlyA, want: "ab", files: map[string]string{"f.md": "«1¦2»",
		"p_test.go": `package p; import "testing"; const top = ".."; func BenchmarkA(*testing.B) { a(top) }; func BenchmarkB(*testing.B) { b() }`}},
	"prose beside a listed folder":     {code: `func a() { os.ReadDir(os.TempDir()) }` + onlyA, files: map[string]string{"f.md": "«1¦2»"}},
	"prose that data links to":         {code: `func a() { os.ReadFile("list") }` + onlyA, files: map[string]string{"f.md": "«1¦2»", "list": "[f](f.md) https://example.com/f.md"}},
	"a folder that only tests list":    {code: `var all = os.DirFS("."); func a() { os.Getpid() }` + onlyA, files: map[string]string{"f.md": "«1¦2»"}},
	"the settings of CI":               {code: `func a() { os.ReadFile("list") }` + onlyA, files: map[string]string{".github/workflows/ci.yml": "«1¦2»"}},
	"a type from an earlier benchmark": {code: "type T int; func (T) m() { «¦a()» }; var x any; func a() { x = T(1) }; func b() { x.(interface{ m() }).m() }", want: "B"},
	"a method that gets a copy":        {code: "var t time.Duration; func a() { _ = t.Hours() + «1¦2» }; func b() { t.Hours() }", want: "A"},
	"the results of one call":          {code: "func f() (s, t []int) { s = []int{0}; return s, s }; var s, t = f(); func a() { s[0] = «1¦2» }; func b() { _ = t[0] }", want: "Ab"},
	"slices that start-up parts":       {code: "var s, t []int; func init() { all := []int{0}; s, t = all, all }; func a() { s[0] = «1¦2» }; func b() { _ = t[0] }", want: "Ab"},
	"a command that is run":            {code: `import "os/exec"; func a() {}; func b() { exec.Command("make") }`, files: map[string]string{"tool/main.go": "package main; func main() { «¦main()» }"}, want: "b"},
	"source in a named folder":         {code: `func a() {}; func b() { os.Open("corpus") }`, files: map[string]string{"corpus/x.go": "package x // «1¦2»"}, want: "b"},
	"a text that grows":                {code: `var s string; func a() { s += "«a¦bb»" }; func b() { s += "c" }`, want: "Ab"},
	"a slice under two names":          {code: "var s, t []int; func init() { s = make([]int, 2); t = s[:1] }; func a() { s[0] = «1¦2» }; func b() { _ = t[0] }", want: "Ab"},
	"inputs of their own":              {code: "var s, t = []int{1}, []int{2}; func a() { slices.Max(s[:«1¦0»]) }; func b() { slices.Max(t) }", want: "A"},
	"a number that is only read":       {code: "var n = 1; func a() { _ = n + «1¦2» }; func b() { _ = n }", want: "A"},
	"a count of threads":               {code: "func a() { _ = runtime.GOMAXPROCS(0) + «1¦2» }" + onlyA, want: "Ab"},
	"a sink":                           {code: "var n int; func a() { n += «1¦2» }; func b() { n++ }", want: "A"},
	"a pool":                           {code: "var p = &struct{ sync.Pool }{}; func a() { p.Put(«1¦2») }; func b() { p.Get() }", want: "Ab"},
	"an input that is shared":          {code: "var s = []int{1}; func f(s []int) int { return s[0] + «1¦2» }; func a() { f(s) }; func b() { slices.Max(s) }", want: "Ab"},
}

var imports = []string{"bytes", "context", "encoding/json", "errors", "fmt", "io", "os", "reflect", "runtime", "runtime/debug", "slices", "strconv", "strings", "sync", "text/template", "time", "unsafe"}

// addTo puts an example into a module's files, with the imports that its code needs.
func (e example) addTo(files map[string]string, folder string) {
	head := "package p\n"
	for _, path := range imports {
		name := path[strings.LastIndex(path, "/")+1:]
		if use := regexp.MustCompile(`\b` + name + `\.[A-Z]\w*`).FindString(e.code); use != "" {
			// One side may not use it.
			head += fmt.Sprintf("import «%s¦%q»\n", map[bool]string{true: "_ "}[!strings.Contains(edit.ReplaceAllString(e.code, "$1"), name+".")]+`"`+path+`"`, path)
		}
	}
	files["go.mod"], files[folder+"/p.go"] = "module m\n\ngo 1.25\n", head+strings.ReplaceAll(e.code, "FOLDER", folder)
	files[folder+"/p_test.go"] = `package p; import "testing"; func BenchmarkA(*testing.B) { a() }; func BenchmarkB(*testing.B) { b() }`
	for name, text := range e.files {
		files[folder+"/"+name] = text
	}
}

func folderOf(name string) string { return regexp.MustCompile(`\W`).ReplaceAllString(name, "_") }

func TestWhatAChangeReaches(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for name, e := range examples {
		e.addTo(files, folderOf(name))
	}
	c, a := compare(t, files, build.Variants{}, "-run=Runs"), NewAnalyser()
	for name, e := range examples {
		choice := c.choose(a, folderOf(name))
		if choice.marks() != e.want || choice.IsUnanalysed != (name == "a type error") {
			t.Errorf("%s: want %q, got %q: %v", name, e.want, choice.marks(), choice.Needs)
		}
	}
}

func TestWithCgoAnyChangeToCodeReachesAll(t *testing.T) {
	t.Parallel()
	files, cgo := map[string]string{}, "package p\n// int f(void) { return %s; }\nimport \"C\"\nfunc a() { C.f() }\nfunc b() {}"
	example{files: map[string]string{"c.go": fmt.Sprintf(cgo, "«1¦2»")}}.addTo(files, "code")
	example{files: map[string]string{"c.go": fmt.Sprintf(cgo, "1"), "README.md": "«1¦2»"}}.addTo(files, "prose")
	if strings.TrimSpace(run(t, ".", "go", "env", "CGO_ENABLED")) != "1" {
		t.Skip("needs cgo")
	}
	c, a := compare(t, files, build.Variants{}), NewAnalyser()
	if code, prose := c.choose(a, "code"), c.choose(a, "prose"); code.marks() != "AB" || prose.marks() != "" {
		t.Error(code.Needs, prose.Needs)
	}
}

func TestSettingsReachAll(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	example{code: "func a() {}" + onlyA}.addTo(files, "p")
	choice := compare(t, files, build.Variants{With: []string{"GOGC=400"}}).choose(NewAnalyser(), "p")
	if choice.Needs["BenchmarkB"].Reason != "the sides differ in the settings" {
		t.Error(choice.Needs)
	}
}

func TestShuffledBenchmarksMayFindAnyState(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	examples["state that comes later"].addTo(files, "later")
	examples["a callee"].addTo(files, "callee")
	c, a := compare(t, files, build.Variants{}, "-shuffle=3"), NewAnalyser()
	if later, callee := c.choose(a, "later"), c.choose(a, "callee"); later.marks() != "aB" || letters(callee.Needed([]string{"BenchmarkA"})) != "AB" {
		t.Error(later.Needs, callee.Needs)
	}
}

func TestWhatMustRunForItsState(t *testing.T) {
	t.Parallel()
	cases, files := map[string]string{
		"func a() {}; func b() {}":                                                "B",
		"var n int; func a() { n = 1 }; func b() { _ = n }":                       "AB",
		"var n int; func a() { n = 1 }; func b() { n = 2 }":                       "B",
		"var s []byte; func a() { s = make([]byte, 1<<30) }; func b() {}":         "AB",
		"var s []byte; func a() { s = make([]byte, 9) }; func b() { s = nil }":    "B",
		"func a() { go b() }; func b() {}":                                        "AB",
		"func a() { os.Setenv(``, ``) }; func b() {}":                             "AB",
		"func a() { runtime.MemProfileRate = 1 }; func b() {}":                    "AB",
		"var m sync.Map; func a() { m.Store(1, 1) }; func b() { m.Delete(1) }":    "AB",
		"var c = make(chan int, 1); func a() { c <- 1 }; func b() { _ = len(c) }": "AB",
	}, map[string]string{}
	codes := slices.Sorted(maps.Keys(cases))
	for i, code := range codes {
		example{code: code}.addTo(files, fmt.Sprint("p", i))
	}
	c, a := compare(t, files, build.Variants{}), NewAnalyser()
	for i, code := range codes {
		if got := letters(c.choose(a, fmt.Sprint("p", i)).Needed([]string{"BenchmarkB"})); got != cases[code] {
			t.Errorf("%s: got %s", code, got)
		}
	}
}

func TestAFunctionIsEditedOnlyWithWhatItUsesInTheTestFiles(t *testing.T) {
	t.Parallel()
	const original = `package p; import ("testing"; "math/rand"); var _ = set(5); func set(int) int { return 0 }; const size = 1
		type maker struct{}; func (maker) String() string { return "" }; func input() (int, maker) { return size + rand.Int(), maker{} }
		func BenchmarkA(*testing.B) { input() }; func BenchmarkB(*testing.B) {}; func TestC(*testing.T) {}`
	cases, files := map[[2]string]string{
		{"{ input() }", "{\n// why\ninput()\n}"}: "", {"T) {}", "T) { input() }"}: "", {"= 1", "= 2"}: "A", {"set(5)", "set(6)"}: "AB",
		{"math/rand", "math/rand/v2"}: "A", {`""`, `"x"`}: "A", {"TestC(*testing.T)", "TestMain(*testing.M)"}: "AB", {"{ input() }", "{}"}: "A",
	}, map[string]string{"go.mod": "module m\n\ngo 1.25\n"}
	edits := slices.Collect(maps.Keys(cases))
	for i, e := range edits {
		files[fmt.Sprint("p", i, "/p_test.go")] = strings.Replace(original, e[0], "«"+e[0]+"¦"+e[1]+"»", 1)
	}
	c, a := compare(t, files, build.Variants{}), NewAnalyser()
	for i, e := range edits {
		choice := c.choose(a, fmt.Sprint("p", i))
		if got := letters(slices.DeleteFunc(slices.Clone(choice.Functions), func(f string) bool { return !choice.IsEdited(f) })); got != cases[e] {
			t.Errorf("%q: got %q", e, got)
		}
	}
}

func TestAProgramWithTheSameInputsIsNotTypeChecked(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	examples["prose"].addTo(files, "p")
	a := NewAnalyser()
	if choice := compare(t, files, build.Variants{}).choose(a, "p"); choice.marks() != "" || len(a.packages) > 0 {
		t.Error(choice.Needs, len(a.packages))
	}
}

func TestChangedFunctionsThatNoBenchmarkReachesAreNamed(t *testing.T) {
	t.Parallel()
	files := map[string]string{"q/q.go": "package q; func F() { «¦F()» }; func Same() {}"}
	example{
		code:  "type T int; func (*T) Close() { «¦a()» }; func a() { f(); «¦b()» }; «func Moved() {}; func Gone() {}¦func New() {}»" + onlyA,
		files: map[string]string{"f.go": "package p; func f() {}; «¦func Moved() {}»", "other.go": "//go:build other\n\npackage p; func f() { «¦f()» }"},
	}.addTo(files, "p")
	c, a := compare(t, files, build.Variants{}), NewAnalyser()
	c.choose(a, "p")
	if got := strings.Join(a.Unreached(c.trees[0].Source, c.trees[1].Source, c.changed), " "); got != "m/p.f m/p.T.Close m/p.New m/q.F" {
		t.Error(got)
	}
}
