package checkout

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	cmd := exec.Command("sh", "-ec", `git() { command git -c user.name=t -c user.email= -c commit.gpgsign=false -c protocol.file.allow=always "$@"; }`+"\n"+script)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return strings.Join(strings.Fields(string(output)), " ")
}

func TestCopiesHaveTheirFilesAndChangeNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	top, _ := filepath.EvalSymlinks(t.TempDir())
	shell(t, top, `
		mkdir repo inner; echo beside >sibling
		cd inner; git init -q; echo old >file; git add .; git commit -qm 1
		cd ../repo; git init -q; git submodule -q add ../inner
		echo old >edited; echo old >deleted; echo old >a_test.go
		printf "generated\nvendor\n" >.gitignore; echo '*_test.go export-ignore' >.gitattributes
		git add .; git commit -qm 1
		echo staged >edited; git add edited; echo new >edited; rm deleted
		echo new >untracked; echo new >generated; echo new >inner/file; mkdir vendor; echo new >vendor/a`)
	const state = `find . -type f -exec cksum {} + | sort`
	before := shell(t, top, state)
	repository, err := Find(t.Context(), filepath.Join(top, "repo"))
	if err != nil {
		t.Fatal(err)
	}
	head, err := repository.Commit(t.Context(), "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	for commit, want := range map[string]string{
		head: "a_test.go:old deleted:old edited:old generated:new inner/file:old ../sibling:beside",
		"":   "a_test.go:old edited:new generated:new inner/file:new untracked:new vendor/a:new ../sibling:beside",
	} {
		root := filepath.Join(t.TempDir(), "copy")
		if err := repository.Copy(t.Context(), commit, root); err != nil {
			t.Fatal(err)
		}
		if got := shell(t, Mirrored(root, string(repository)), `grep -r . $(ls) ../sibling`); got != want {
			t.Errorf("commit %q: %s", commit, got)
		}
		if err := os.RemoveAll(root); err != nil {
			t.Fatal(err)
		}
	}
	if shell(t, top, state) != before {
		t.Error("the repository or its surroundings changed")
	}
	for _, revision := range []string{"nothing", "HEAD~5", "--all", "HEAD^{tree}", "^HEAD", "HEAD..HEAD"} {
		if _, err := repository.Commit(t.Context(), revision); err == nil {
			t.Errorf("%s was taken for a commit", revision)
		}
	}
}
