package checkout

import (
	"context"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/gridlab/bench/internal/sys/textio"
)

var (
	// startOfRevision matches the name from which a revision such as main~2 counts back.
	startOfRevision = textio.Pattern(`^[^-~^@:][^~^@:]*`)
	hexadecimal     = textio.Pattern(`^[0-9a-f]{7,}$`)
)

func (r Repository) isShallow(ctx context.Context) bool {
	shallow, _ := git(ctx, string(r), nil, "rev-parse", "--is-shallow-repository")
	return shallow == "true"
}

// fetchAdvice gives the command that brings a missing revision into a shallow clone, or "" for
// any other clone. It asks for the whole history, since a merge base may be needed next.
func (r Repository) fetchAdvice(ctx context.Context, revision string) string {
	list, _ := git(ctx, string(r), nil, "remote")
	remotes, name := strings.Fields(list), startOfRevision().FindString(revision)
	if len(remotes) == 0 || !r.isShallow(ctx) {
		return ""
	}
	words := []string{"git", "fetch", "--unshallow", remotes[max(slices.Index(remotes, "origin"), 0)]}
	remote, branch, _ := strings.Cut(name, "/")
	const wholeHash = 40
	switch _, missing := git(ctx, string(r), nil, "rev-parse", "--verify", "--quiet", name+"^{commit}"); {
	case name == "" || missing == nil:
	case slices.Contains(remotes, remote):
		words = append(words[:3], remote, branch+":refs/remotes/"+name)
	case hexadecimal().MatchString(name) && len(name) >= wholeHash:
		words = append(words, name)
	case hexadecimal().MatchString(name):
		words = append(words, "+refs/heads/*:refs/remotes/"+words[3]+"/*")
	case strings.HasPrefix(name, "refs/"):
		words = append(words, name+":"+name)
	default:
		// It may be a branch or a tag.
		words = append(words, "refs/*/"+name+":refs/*/"+name)
	}
	return ", which is a shallow clone; run " + shellquote.Join(words...)
}
