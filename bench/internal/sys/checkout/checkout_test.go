package checkout

import (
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

func realTempDir(t *testing.T) string {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	return dir
}

func TestCopiesHaveTheirFilesAndChangeNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	top := realTempDir(t)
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
		root := filepath.Join(realTempDir(t), "copy")
		files, err := repository.Copy(t.Context(), commit, root, Edits{})
		if err != nil {
			t.Fatal(err)
		}
		done := files.WithSurroundings()
		if got := shell(t, Mirrored(root, string(repository)), `grep -r --exclude-dir=.git . $(ls) ../sibling`); got != want {
			t.Errorf("commit %q: %s", commit, got)
		}
		done()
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

func TestNothingCanBeChangedThroughACopy(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	top := realTempDir(t)
	shell(t, top, `
		for folder in repo/own repo/large repo/huge repo/unused near far named joined other; do mkdir -p $folder; echo $folder >$folder/file; done
		cd repo; git init -q; printf 'large\nhuge\nunused\n' >.gitignore
		truncate -s 70M large/big; truncate -s 257M huge/big unused/big
		ln -s ../near relative; ln -s "$PWD/../far" absolute; ln -s "$PWD/own" inward; ln -s "$PWD/../absent" dangling; ln -s "$PWD/own" ../far/back
		ln -s "../../../../../../../../../..$PWD/own" roundabout; ln -s /dev/null device
		printf '//go:embed huge\nopen("../named/file"); join("..", "joined", name); unused++' >a.go
		git add .; git commit -qm 1`)
	const state = `find . ! -name big -type f -exec cksum {} + | sort`
	before := shell(t, top, state)
	repository := Repository(filepath.Join(top, "repo"))
	for _, commit := range []string{"HEAD", ""} {
		root := filepath.Join(realTempDir(t), "copy")
		files, err := repository.Copy(t.Context(), commit, root, Edits{})
		if err != nil {
			t.Fatal(err)
		}
		files.WithSurroundings()()
		got := shell(t, Mirrored(root, string(repository)), `
			for folder in large huge unused relative absolute inward absolute/back roundabout ../named ../joined ../other; do
				cat $folder/file 2>/dev/null || echo none
				if [ -d $folder ]; then echo changed >$folder/file; fi
			done
			echo made >dangling; test -c device`)
		if want := "repo/large repo/huge none near far repo/own changed changed named joined none"; got != want {
			t.Errorf("commit %q:\n got %s\nwant %s", commit, got, want)
		}
		if len(files.LeftOut) != 1 || filepath.Base(files.LeftOut[0]) != "unused" {
			t.Errorf("commit %q left out %q", commit, files.LeftOut)
		}
	}
	if shell(t, top, state) != before {
		t.Error("the user's files changed")
	}
}

func TestAFileThatDidNotChangeIsTheSameOnBothSides(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	const history = `git init -q origin; cd origin; mkdir in out; for f in same edited in/a out/a; do echo old $f >$f; done; git add .; git commit -qm 1
		echo new >edited; git rm -q out/a; mkdir -p out; echo new >out/b; git add .; git commit -qm 2; git config uploadpack.allowFilter true; cd ..
		`
	const all = "edited in/a out/a same 6f6c642073616d650a"
	for name, c := range map[string]struct{ script, want string }{
		"line ends": {"git clone -q origin repo; git -C repo config core.autocrlf true", all},
		"a filter":  {`git clone -q origin repo; cd repo; echo 'same filter=f' >.git/info/attributes; git config filter.f.clean cat; git config filter.f.smudge false; git config filter.f.required true`, all},
		"sparse":    {"git clone -q --sparse --filter=blob:none file://$PWD/origin repo; git -C repo sparse-checkout set --sparse-index in", "edited in/a same 6f6c642073616d650a"},
	} {
		top := realTempDir(t)
		shell(t, top, history+c.script)
		repository, root := Repository(filepath.Join(top, "repo")), filepath.Join(realTempDir(t), "copy")
		files, err := repository.Copy(t.Context(), "HEAD~1", root, Edits{})
		if err == nil {
			_, err = files.Clone(root + "2")
		}
		if err != nil {
			t.Fatal(name, err)
		}
		// Git must take the copy for a repository of its own.
		got := shell(t, Mirrored(root+"2", string(repository)), `test "$(git rev-parse --show-toplevel)" = "$(pwd -P)"; grep -q old edited; git ls-files --others; od -An -tx1 same | tr -d ' '`)
		if got != c.want {
			t.Errorf("%s: %s", name, got)
		}
		if missing := shell(t, string(repository), "git rev-list --all --objects --missing=print | grep '^?' | wc -l"); (missing == "1") != (name == "sparse") {
			t.Errorf("%s: %s files are not fetched", name, missing)
		}
	}
}
