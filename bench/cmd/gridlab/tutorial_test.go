package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

var tutorialBlock = regexp.MustCompile("(?s)```(sh|diff)\n(.*?)```")

// tutorialScript turns the page into one for the shell. It writes the file as each edit leaves it into a folder.
func tutorialScript(t *testing.T, dir string) (script string) {
	t.Helper()
	page, errPage := os.ReadFile("../../docs/tutorial.md")
	original, errCode := os.ReadFile("../../docs/testdata/words/words.go")
	if errPage != nil || errCode != nil {
		t.Fatal(errPage, errCode)
	}
	code := string(original)
	for i, block := range tutorialBlock.FindAllStringSubmatch(string(page), -1) {
		if block[1] == "sh" {
			script += block[2]
			continue
		}
		sides := map[byte]string{}
		for line := range strings.Lines(block[2]) {
			sides[line[0]] += line[1:]
		}
		if !strings.Contains(code, sides['-']) {
			t.Fatalf("words.go lacks\n%s", sides['-'])
		}
		code = strings.Replace(code, sides['-'], sides['+'], 1)
		edited := filepath.Join(dir, string(rune('a'+i)))
		if err := os.WriteFile(edited, []byte(code), 0o666); err != nil {
			t.Fatal(err)
		}
		script += "cp '" + edited + "' words.go\n"
	}
	return script
}

func TestTheTutorialsCommandsDoWhatItSays(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("takes real samples, and needs sh")
	}
	t.Parallel()
	dir := t.TempDir()
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	// gridlab is on the path already. The last command is a gate that must fail.
	script := strings.Replace(tutorialScript(t, dir), "go install ./bench/cmd/gridlab\n", "", 1)
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir = "../../.."
	cmd.Env = append(cmd.Environ(), "TMPDIR="+dir, "XDG_CACHE_HOME="+dir, "GOCACHE="+strings.TrimSpace(string(cache)), "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	output, _ := cmd.CombinedOutput()
	want := regexp.MustCompile(`(?s)words.go:24  word \+= string\(r\).*allocs/op [^;\n]* better\).*B/op [^;\n]* better\).*\npassed: .*\nregression: BenchmarkCount\S* allocs/op .*\nfailed: `)
	if cmd.ProcessState.ExitCode() != exitVerdict || !want.Match(output) {
		t.Errorf("%s\n%s", cmd.ProcessState, output)
	}
}
