package build

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestFlags(t *testing.T) {
	for args, want := range map[string]string{
		"-tags a,b -race --short -cpu 1,2":  "[-tags=a,b -race=true] [-test.short=true] 1,2",
		"-mine 5 -test.short -ldflags=-X=a": "[] [-test.short=true -mine 5] -X=a",
		"-args -tags x":                     "[] [-tags x] ",
		"-memprofilerate 1":                 "[] [-test.memprofilerate=1] ",
		"-count=10":                         "the go test flag -count cannot be used: --for says how long to sample",
		"-tags":                             "the go test flag -tags needs a value",
		"./pkg":                             `"./pkg" is not a flag; packages go before --`,
	} {
		var f Flags
		err := f.Parse(strings.Fields(args))
		if got := fmt.Sprint(f.build, " ", slices.Concat(f.testing, f.binary), " ", f.cpus+f.linker); err == nil && got != want || err != nil && err.Error() != want {
			t.Errorf("%s: got %s, %v", args, got, err)
		}
	}
}

func TestFlagsThatAreGivenOutrankGOFLAGS(t *testing.T) {
	var f Flags
	err := errors.Join(f.Parse([]string{"-cpu=2", "-short=false"}), f.inherit("-mod=mod -cpu=4 -short -count=1 -benchtime=3x -shuffle=on"))
	if got := fmt.Sprint(f.cpus, " ", f.testing, f.build, " ", f.FullLength()); err != nil || got != "2 [-test.short=true -test.short=false] [] 3x" {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := strconv.Atoi(f.shuffle); err != nil {
		t.Errorf("the sides would be shuffled apart by %q", f.shuffle)
	}
}

func TestWhichToolchainsVaryTheLayout(t *testing.T) {
	var tree Tree
	for goVersion, want := range map[string]bool{"go1.21.13": false, "go1.22.0 X:rangefunc": false, "go1.23rc1": true, "go1.26.8": true, "devel go1.27-abc": true} {
		if tree.Go.GOVERSION = goVersion; tree.variesLayout() != want {
			t.Errorf("%s: want %v", goVersion, want)
		}
	}
}

func TestSettingsOverrideTheAmbientFlags(t *testing.T) {
	for settings, want := range map[string]string{
		"GOGC=off -cpu 1 'A=b c'": `["GOGC=off" "A=b c"] [-tags=a] 1 []`,
		"-gcflags all=-N B=1":     `["B=1"] [-tags=a -gcflags=all=-N] 4 []`,
		"-race GOGC=400 -size 5":  `["GOGC=400"] [-tags=a -race=true] 4 [-size 5]`,
		"-mine GOGC=400":          "GOGC=400 may be a variable or the value of -mine; put it first, or write -mine=GOGC=400",
		"GOGC=4OO":                "GOGC=4OO is not valid, and Go would ignore it",
		"GOMAXPROCS=0":            "GOMAXPROCS=0 is not valid, and Go would ignore it",
		"GOAMD64=V3":              "GOAMD64=V3 is not valid, and Go would ignore it",
		"GOGC 400":                `"GOGC" is neither NAME=value nor a flag of go test`,
		"A='b":                    "Unterminated single-quoted string",
	} {
		var ambient Flags
		err := ambient.Parse([]string{"-tags=a", "-cpu=4"})
		f := ambient.clone()
		err = errors.Join(err, f.override(settings))
		if got := fmt.Sprintf("%q %v %s %v", f.Env, f.build, f.cpus, f.binary); err == nil && got != want || err != nil && err.Error() != want {
			t.Errorf("%s: got %s, %v", settings, got, err)
		}
	}
}
